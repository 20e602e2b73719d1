//! Says where the best-known names of the standard library come from, for a program that has not included them.

const HEADERS: &[(&str, &str)] = &[
    ("algorithm", "max_element min_element reverse sort"),
    ("array", "array"),
    ("chrono", "chrono"),
    ("fstream", "ifstream ofstream"),
    ("functional", "function"),
    ("iomanip", "setprecision setw"),
    ("iostream", "cerr cin cout endl"),
    ("limits", "numeric_limits"),
    ("map", "map"),
    ("memory", "make_shared make_unique shared_ptr unique_ptr"),
    ("numeric", "accumulate iota"),
    (
        "random",
        "mt19937 normal_distribution random_device uniform_int_distribution uniform_real_distribution",
    ),
    ("sstream", "istringstream ostringstream stringstream"),
    ("stdexcept", "invalid_argument runtime_error"),
    ("string", "stoi string to_string"),
    ("tuple", "make_tuple tuple"),
    ("unordered_map", "unordered_map"),
    ("utility", "make_pair pair"),
    ("vector", "vector"),
];

/// The help for a name that is not declared.
pub fn standard_name_advice(name: &str) -> Option<String> {
    let (header, _) = HEADERS.iter().find(|(_, names)| names.split(' ').any(|known| known == name))?;
    Some(format!("'std::{name}' comes with '#include <{header}>'"))
}
