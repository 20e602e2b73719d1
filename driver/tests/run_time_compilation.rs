//! Device code that a program compiles and loads while it runs.
