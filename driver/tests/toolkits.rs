//! Each version of the vendors' toolkits.
