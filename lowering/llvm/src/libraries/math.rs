//! C's math functions for a GPU: a library, written on demand, that forwards each to the target's own.
//!
//! Those that are exact are instructions, so a program that uses no others needs nothing from a vendor.

use std::collections::BTreeSet;

use chevronc_cir::Architecture;

use super::Library;
use crate::machine::Machine;

const UNARY: &str = "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log log2 \
                     log10 log1p logb cbrt erf erfc lgamma tgamma rsqrt";
const BINARY: &str = "pow atan2 hypot fmod remainder fdim nextafter";
/// What CUDA and HIP add, which OpenCL gets from a header.
const VENDORS_UNARY: &str =
    "j0 j1 y0 y1 rcbrt sinpi cospi erfinv erfcinv erfcx normcdf normcdfinv cyl_bessel_i0 cyl_bessel_i1";
const OCML_NAMES: [(&str, &str); 8] = [
    ("normcdf", "ncdf"),
    ("normcdfinv", "ncdfinv"),
    ("cyl_bessel_i0", "i0"),
    ("cyl_bessel_i1", "i1"),
    ("norm3d", "len3"),
    ("norm4d", "len4"),
    ("rnorm3d", "rlen3"),
    ("rnorm4d", "rlen4"),
];

/// A function's result type, its parameters and its body.
type Definition = (&'static str, &'static str, String);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Precision {
    Single,
    Double,
}

/// Writes functions of one precision. In its templates, `T` stands for that type.
struct Writer<'a> {
    machine: &'a Machine,
    precision: Precision,
    declarations: &'a mut BTreeSet<String>,
}

/// Defines those of the `wanted` functions that the target has.
pub fn library(machine: &Machine, wanted: &BTreeSet<String>) -> Library {
    let (mut text, mut declarations) = (String::new(), BTreeSet::new());
    for name in wanted {
        // `erf` and `modf` end in the letter that marks single precision.
        let readings = [(Some(&**name), Precision::Double), (name.strip_suffix('f'), Precision::Single)];
        text.extend(readings.into_iter().find_map(|(stem, precision)| {
            Writer { machine, precision, declarations: &mut declarations }.define(name, stem?)
        }));
    }
    text.extend(declarations);
    Library::Packaged { name: "chevronc's math functions", contents: text.into_bytes().into() }
}

impl Writer<'_> {
    fn define(&mut self, name: &str, stem: &str) -> Option<String> {
        let (result, parameters, body) = self.function(stem.strip_prefix("__chevronc_").unwrap_or(stem))?;
        let (convention, signature) =
            (self.machine.function_convention(), self.typed(&format!("{result} @NAME({parameters})")));
        let signature = signature.replace("NAME", name);
        Some(format!("define {convention} {signature} alwaysinline nounwind {{\n{}\n}}\n", self.typed(&body)))
    }

    fn function(&mut self, stem: &str) -> Option<Definition> {
        let is_in = |list: &str| list.split(' ').any(|name| name == stem);
        let architecture = self.machine.architecture;
        Some(match stem {
            "sqrt" | "fabs" | "floor" | "ceil" | "trunc" | "round" | "rint" => self.intrinsic(stem, "T %x"),
            "nearbyint" => self.intrinsic("rint", "T %x"),
            "copysign" => self.intrinsic(stem, "T %x, T %y"),
            "fmin" => self.intrinsic("minnum", "T %x, T %y"),
            "fmax" => self.intrinsic("maxnum", "T %x, T %y"),
            "fma" => self.intrinsic(stem, "T %x, T %y, T %z"),
            "lrint" | "llrint" => self.rounded_to_long("rint"),
            "lround" | "llround" => self.rounded_to_long("round"),
            "nan" => ("T", "GENERIC %payload", "ret T 0x7FF8000000000000".to_owned()),

            "rsqrt" if architecture == Architecture::Nvptx => self.nvidia_reciprocal_root(),
            _ if is_in(UNARY) => self.forward(stem, "T", "T %x"),
            _ if is_in(BINARY) => self.forward(stem, "T", "T %x, T %y"),
            _ if is_in(VENDORS_UNARY) && architecture != Architecture::Spirv => {
                self.forward(stem, "T", "T %x")
            }
            "rhypot" => self.forward(stem, "T", "T %x, T %y"),
            "norm3d" | "rnorm3d" => self.forward(stem, "T", "T %x, T %y, T %z"),
            "norm4d" | "rnorm4d" => self.forward(stem, "T", "T %x, T %y, T %z, T %w"),
            "jn" | "yn" if architecture == Architecture::Nvptx => self.forward(stem, "T", "i32 %n, T %x"),
            "ilogb" => self.forward(stem, "i32", "T %x"),
            "ldexp" | "scalbn" => self.forward("ldexp", "T", "T %x, i32 %n"),
            "scalbln" => ("T", "T %x, i64 %long", self.scale_by_long()),
            "frexp" => ("T", "T %x, GENERIC %out", self.with_second_result(stem, "T %x", "i32")),
            "modf" => ("T", "T %x, GENERIC %out", self.with_second_result(stem, "T %x", "T")),
            "remquo" => ("T", "T %x, T %y, GENERIC %out", self.with_second_result(stem, "T %x, T %y", "i32")),
            "sincos" => ("void", "T %x, GENERIC %sine, GENERIC %cosine", self.sine_and_cosine()),
            _ => return None,
        })
    }

    fn intrinsic(&self, name: &str, parameters: &'static str) -> Definition {
        ("T", parameters, format!("%r = call T @llvm.{name}({parameters})\nret T %r"))
    }

    fn nvidia_reciprocal_root(&self) -> Definition {
        let suffix = if self.precision == Precision::Single { 'f' } else { 'd' };
        self.intrinsic(&format!("nvvm.rsqrt.approx.{suffix}"), "T %x")
    }

    /// A result out of range is clamped, as by a cast.
    fn rounded_to_long(&self, rounding: &str) -> Definition {
        let conversion = match (self.machine.architecture, self.precision) {
            (Architecture::Nvptx, Precision::Single) => "nvvm.f2ll.rz",
            (Architecture::Nvptx, Precision::Double) => "nvvm.d2ll.rz",
            _ => "fptosi.sat",
        };
        let whole = format!("%whole = call T @llvm.{rounding}(T %x)");
        ("i64", "T %x", format!("{whole}\n%r = call i64 @llvm.{conversion}(T %whole)\nret i64 %r"))
    }

    fn forward(&mut self, stem: &str, result: &'static str, parameters: &'static str) -> Definition {
        (result, parameters, format!("%r = {}\nret {result} %r", self.call(stem, result, parameters)))
    }

    /// No exponent beyond these limits gives another result.
    fn scale_by_long(&mut self) -> String {
        format!(
            "%low = call i64 @llvm.smax(i64 %long, i64 -65536)\n%high = call i64 @llvm.smin(i64 %low, i64 65536)\n\
             %n = trunc i64 %high to i32\n%r = {}\nret T %r",
            self.call("ldexp", "T", "T %x, i32 %n")
        )
    }

    /// The targets' functions write only to the stack.
    fn with_second_result(&mut self, stem: &str, operands: &str, second: &str) -> String {
        let space = self.machine.stack_space();
        let slot = format!("ptr addrspace({space}) %slot");
        format!(
            "%slot = alloca {second}, addrspace({space})\n%r = {}\n%second = load {second}, {slot}\n\
             store {second} %second, GENERIC %out\nret T %r",
            self.call(stem, "T", &format!("{operands}, {slot}"))
        )
    }

    fn sine_and_cosine(&mut self) -> String {
        let [sine, cosine] = ["sin", "cos"].map(|stem| self.call(stem, "T", "T %x"));
        format!(
            "%s = {sine}\n%c = {cosine}\nstore T %s, GENERIC %sine\nstore T %c, GENERIC %cosine\nret void"
        )
    }

    /// Declares the target's own function, and returns a call of it.
    fn call(&mut self, stem: &str, result: &str, arguments: &str) -> String {
        let ocml_stem =
            OCML_NAMES.iter().find(|&&(ours, _)| ours == stem).map_or(stem, |&(_, theirs)| theirs);
        let name = match (self.machine.architecture, self.precision) {
            (Architecture::Nvptx, Precision::Single) => format!("__nv_{stem}f"),
            (Architecture::Nvptx, Precision::Double) => format!("__nv_{stem}"),
            (Architecture::Spirv, _) => self.opencl_name(stem, arguments),
            (_, Precision::Single) => format!("__ocml_{ocml_stem}_f32"),
            (_, Precision::Double) => format!("__ocml_{ocml_stem}_f64"),
        };
        let function =
            self.typed(&format!("{} {result} @{name}({arguments})", self.machine.function_convention()));
        self.declarations.insert(format!("declare {function}\n"));
        format!("call {function}")
    }

    /// LLVM's back end knows OpenCL's instructions as overloaded C++ functions.
    fn opencl_name(&self, stem: &str, arguments: &str) -> String {
        let real = if self.precision == Precision::Single { "f" } else { "d" };
        let mangle = |argument: &str| match argument.split(' ').next() {
            Some("T") => real.to_owned(),
            Some("ptr") => format!("P{}", if stem == "modf" { real } else { "i" }),
            _ => "i".to_owned(),
        };
        let name = format!("__spirv_ocl_{stem}");
        format!("_Z{}{name}{}", name.len(), arguments.split(", ").map(mangle).collect::<String>())
    }

    fn typed(&self, template: &str) -> String {
        let real = if self.precision == Precision::Single { "float " } else { "double " };
        template.replace("T,", "T ,").replace("T ", real).replace("GENERIC", self.machine.generic_pointer())
    }
}
