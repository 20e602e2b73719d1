//! CIR: its types, operations, printer, parser and verifier. Internal to chevronc.
