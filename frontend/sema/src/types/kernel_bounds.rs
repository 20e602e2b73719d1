//! The attributes that bound a kernel's launches and registers: `__launch_bounds__`, and AMD's own.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn launch_bounds(&mut self, attribute: &ast::Attribute<'a>) -> Result<LaunchBounds> {
        if attribute.arguments.is_empty() {
            bail!(self, attribute.at, "__launch_bounds__ needs the greatest number of threads in a block");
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
            let message = format!("argument {} of __launch_bounds__ is negative, and is ignored", index + 1);
            self.warn(Warning::IgnoredAttributes, attribute.at, message);
        }
        Ok(bound.try_into().unwrap_or(0))
    }

    /// The least and the greatest of something. `required` says how many of the two must be written.
    pub(super) fn amd_range(&mut self, attribute: &ast::Attribute<'a>, required: usize) -> Result<[u32; 2]> {
        let [least, greatest] = self.amd_numbers(attribute, required, 0)?;
        let name = self.attribute_name(attribute);
        if least == 0 && greatest != 0 {
            bail!(self, attribute.at, "the minimum of '{name}' is 0, so its maximum must be 0 too");
        }
        if least > greatest && (greatest != 0 || required == 2) {
            bail!(self, attribute.at, "the minimum of '{name}' is greater than its maximum");
        }
        Ok([least, greatest])
    }

    pub(super) fn amd_registers(&mut self, attribute: &ast::Attribute<'a>) -> Result<u32> {
        self.amd_numbers(attribute, 1, 0).map(|[count]| count)
    }

    pub(super) fn amd_grid(&mut self, attribute: &ast::Attribute<'a>) -> Result<[u32; 3]> {
        let blocks = self.amd_numbers(attribute, 1, 1)?;
        if blocks.contains(&0) {
            bail!(
                self,
                attribute.at,
                "each argument of '{}' must be positive",
                self.attribute_name(attribute)
            );
        }
        Ok(blocks)
    }

    fn amd_numbers<const COUNT: usize>(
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
        let (name, count) = (self.attribute_name(attribute), attribute.arguments.len());
        if !(least..=most).contains(&count) {
            bail!(
                self,
                attribute.at,
                "too {} arguments for '{name}'",
                if count < least { "few" } else { "many" }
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
