//! The attributes that bound a kernel's launches and registers: `__launch_bounds__` and its kin, and AMD's own.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn launch_bounds(&mut self, attribute: &ast::Attribute<'a>) -> Result<LaunchBounds> {
        if attribute.arguments.is_empty() {
            bail!(self, attribute.at, diag::EmptyLaunchBounds);
        }
        self.check_argument_count(attribute, 1, 3)?;
        Ok(LaunchBounds {
            threads_per_block: self.launch_bound(attribute, 0)?,
            blocks_per_multiprocessor: self.launch_bound(attribute, 1)?,
            blocks_per_cluster: self.launch_bound(attribute, 2)?,
        })
    }

    /// Templates compute their bounds, and both vendors' compilers let a negative one mean none.
    fn launch_bound(&mut self, attribute: &ast::Attribute<'a>, index: usize) -> Result<u32> {
        let bound: i32 = self.integer_argument(attribute, index)?.unwrap_or(0);
        if bound < 0 {
            self.warn(Warning::IgnoredAttributes, attribute.at, WarningText::NegativeLaunchBound(index + 1));
        }
        Ok(bound.try_into().unwrap_or(0))
    }

    /// The least and the greatest of something. `required` says how many of the two must be written.
    pub(super) fn amd_range(&mut self, attribute: &ast::Attribute<'a>, required: usize) -> Result<[u32; 2]> {
        let [least, greatest] = self.numbers(attribute, required, 0)?;

        if least == 0 && greatest != 0 {
            bail!(self, attribute.at, diag::AttributeMinimumZero(attribute.name));
        }
        if least > greatest && (greatest != 0 || required == 2) {
            bail!(self, attribute.at, diag::AttributeMinimumAboveMaximum(attribute.name));
        }
        Ok([least, greatest])
    }

    pub(super) fn amd_registers(&mut self, attribute: &ast::Attribute<'a>) -> Result<u32> {
        self.numbers(attribute, 1, 0).map(|[count]| count)
    }

    /// Those after the first are 1 if they are left out.
    pub(super) fn positive_numbers<const COUNT: usize>(
        &mut self,
        attribute: &ast::Attribute<'a>,
    ) -> Result<[u32; COUNT]> {
        let numbers = self.numbers(attribute, 1, 1)?;
        if numbers.contains(&0) {
            bail!(self, attribute.at, diag::AttributeArgumentNotPositive(attribute.name));
        }
        Ok(numbers)
    }

    fn numbers<const COUNT: usize>(
        &mut self,
        attribute: &ast::Attribute<'a>,
        required: usize,
        default: u32,
    ) -> Result<[u32; COUNT]> {
        self.check_argument_count(attribute, required, COUNT)?;
        let mut numbers = [default; COUNT];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = self.integer_argument(attribute, index)?.unwrap_or(default);
        }
        Ok(numbers)
    }

    fn check_argument_count(&self, attribute: &ast::Attribute<'a>, least: usize, most: usize) -> Result<()> {
        let count = attribute.arguments.len();
        if !(least..=most).contains(&count) {
            bail!(
                self,
                attribute.at,
                diag::AttributeArgumentCount(diag::Amount::of(count, least), attribute.name)
            );
        }
        Ok(())
    }
}

impl AmdBounds {
    /// With what another declaration of the kernel adds.
    pub(super) fn merged(self, other: Self) -> Self {
        fn stated<T: Default + PartialEq>(earlier: T, later: T) -> T {
            if later == T::default() { earlier } else { later }
        }
        Self {
            threads_per_block: stated(self.threads_per_block, other.threads_per_block),
            warps_per_unit: stated(self.warps_per_unit, other.warps_per_unit),
            scalar_registers: stated(self.scalar_registers, other.scalar_registers),
            vector_registers: stated(self.vector_registers, other.vector_registers),
            blocks_per_grid: stated(self.blocks_per_grid, other.blocks_per_grid),
        }
    }
}
