//! Every pass from CIR to CIR. Internal to chevronc.
