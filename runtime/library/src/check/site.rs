//! Places in the user's source, and the numbers that stand for them in shadow memory.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};
use std::sync::atomic::Ordering;

use super::shadow::MOST_SITES;
use crate::kernel::source_name;

/// `None` where code that was not compiled for checking called the runtime.
pub type Site = Option<&'static chevronc_abi::check::Site>;

#[derive(Default)]
pub struct Sites(Vec<Site>);

impl Sites {
    /// Zero stands for an unknown site.
    #[inline]
    pub fn number(&mut self, site: Site) -> u32 {
        let Some(known) = site else { return 0 };
        if known.number.load(Ordering::Relaxed) == 0 && self.0.len() < MOST_SITES {
            self.0.push(site);
            known.number.store(self.0.len() as u32, Ordering::Relaxed);
        }
        known.number.load(Ordering::Relaxed)
    }

    pub fn get(&self, number: u32) -> Site {
        self.0[number.checked_sub(1)? as usize]
    }
}

/// Equal for the sites of one line.
pub fn line_key(site: Site) -> (usize, u32) {
    site.map_or((0, 0), |site| (site.file as usize, site.line))
}

pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub text: String,
}

pub fn place(site: Site) -> Option<Place> {
    let owned = |text| string(text).to_string_lossy().into_owned();
    site.map(|site| Place {
        file: owned(site.file),
        line: site.line,
        column: site.column,
        text: owned(site.text),
    })
}

/// The variable that the site speaks of, without the function that it may be local to.
pub fn subject(site: Site) -> Option<String> {
    let name = source_name(string(site?.subject));
    let own = name.rsplit("::").next().unwrap_or(&name);
    // The compiler's own variables, such as string literals, have dots in their names.
    (!own.is_empty() && !own.contains('.')).then(|| own.to_owned())
}

fn string(text: *const c_char) -> &'static CStr {
    // SAFETY: the compiler gives every site three C strings.
    unsafe { CStr::from_ptr(text) }
}
