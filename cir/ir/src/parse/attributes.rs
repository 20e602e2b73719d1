//! Attribute dictionaries. An unknown key is an error, since ignoring it could change the program's meaning.

use super::{Parser, Result};
use crate::{
    CallAttributes, DeviceImage, DeviceVariableKind, Dialect, Global, KernelExecution, Offload,
    ParameterAttributes, RecordAbi, Side, Structor, VariableRegistration,
};

/// Whether an entry's reader recognised its key.
#[derive(PartialEq)]
pub(super) enum Key {
    Known,
    Unknown,
}

impl Parser<'_> {
    /// Calls `entry` after each key, to read the value if there is one.
    fn entries(
        &mut self,
        open: &str,
        mut entry: impl FnMut(&mut Self, &str) -> Result<Key>,
        close: &str,
    ) -> Result<()> {
        let item = |parser: &mut Self| {
            let start = parser.offset;
            let key = parser.word_or_string()?;
            if entry(parser, &key)? == Key::Unknown {
                return parser.fail_at(start, format!("unsupported attribute '{key}'"));
            }
            Ok(())
        };
        self.list(open, item, close).map(drop)
    }

    pub(super) fn dictionary(&mut self, entry: impl FnMut(&mut Self, &str) -> Result<Key>) -> Result<()> {
        self.entries("{", entry, "}")
    }

    fn skip_value(&mut self) -> Result<()> {
        while ![",", "}", ">"].iter().any(|end| self.is_at(end)) {
            self.skip_token_tree()?;
        }
        Ok(())
    }

    /// None, if no dictionary stands here.
    pub(super) fn parameter_attributes(&mut self) -> Result<ParameterAttributes> {
        let mut attributes = ParameterAttributes::NONE;
        if !self.is_at("{") {
            return Ok(attributes);
        }
        self.dictionary(|parser, key| {
            match key {
                "llvm.noundef" => attributes.noundef = true,
                "llvm.nonnull" => attributes.nonnull = true,
                "llvm.noalias" => attributes.noalias = true,
                "nvvm.grid_constant" => attributes.grid_constant = true,
                "llvm.align" => attributes.align = Some(parser.after("=", Self::alignment)?),
                "llvm.dereferenceable" => {
                    attributes.dereferenceable = Some(parser.after("=", Self::builtin_integer)?)
                }
                _ if let Ok(extension) = key.parse() => attributes.extension = Some(extension),
                _ if let Ok(kind) = key.parse() => {
                    attributes.indirection = Some((kind, parser.after("=", Self::ty)?))
                }
                _ => return Ok(Key::Unknown),
            }
            Ok(Key::Known)
        })?;
        Ok(attributes)
    }

    pub(super) fn call_attribute(&mut self, key: &str, attributes: &mut CallAttributes) -> Result<Key> {
        if key == "cu.kernel_name" {
            attributes.kernel_name = Some(self.between("= #cir.cu.kernel_name <", Self::name, ">")?);
        } else if let Some(key) = key.strip_prefix("cir.") {
            attributes.target.insert(key.into(), self.after("=", Self::string)?.into());
        } else if let Ok(flag) = key.parse() {
            attributes.flags.insert(flag);
        } else {
            return Ok(Key::Unknown);
        }
        Ok(Key::Known)
    }

    pub(super) fn kernel_execution(&mut self) -> Result<KernelExecution> {
        let mut execution = KernelExecution::default();
        let block = |parser: &mut Self| -> Result<_> {
            Ok(Some([
                parser.after("= [", Self::integer)?,
                parser.after(",", Self::integer)?,
                parser.between(",", Self::integer, "]")?,
            ]))
        };
        let entry = |parser: &mut Self, key: &str| {
            match key {
                "reqd_work_group_size" => execution.required_block = block(parser)?,
                "work_group_size_hint" => execution.hinted_block = block(parser)?,
                "vec_type_hint" => execution.hinted_type = Some(parser.after("=", Self::ty)?),
                _ => return Ok(Key::Unknown),
            }
            Ok(Key::Known)
        };
        self.entries("= #cir.cl.kernel_execution_metadata <", entry, ">")?;
        Ok(execution)
    }

    pub(super) fn global_attribute(&mut self, key: &str, global: &mut Global) -> Result<Key> {
        match key {
            "cu.externally_initialized" => {
                self.expect("= #cir.cu.externally_initialized")?;
                global.externally_initialized = true;
            }
            "cu.var_registration" => {
                global.registration =
                    Some(self.between("= #cir.cu.var_registration <", Self::registration, ">")?);
            }
            _ => return Ok(Key::Unknown),
        }
        Ok(Key::Known)
    }

    fn registration(&mut self) -> Result<VariableRegistration> {
        let name = self.word_or_string()?;
        let device_name = self.module.names.intern(&name);
        let mut registration =
            VariableRegistration { device_name, kind: DeviceVariableKind::Device, external: false };
        self.expect(", Variable")?;
        while self.eat(",") {
            if self.eat("extern") {
                registration.external = true;
            } else {
                registration.kind = self.keyword()?;
            }
        }
        Ok(registration)
    }

    pub(super) fn module_attributes(&mut self) -> Result<()> {
        self.dictionary(|parser, key| {
            parser.expect("=")?;
            parser.module_attribute(key)
        })
    }

    fn module_attribute(&mut self, key: &str) -> Result<Key> {
        match key {
            "cir.lang" => self.module.language = self.between("#cir.lang <", Self::keyword, ">")?,
            "cir.stage" => self.module.stage = self.between("#cir.stage <", Self::keyword, ">")?,
            "cir.triple" => self.module.target.triple = self.string()?,
            "cir.target_cpu" => self.module.target.cpu = Some(self.string()?),
            "cir.target_features" => self.module.target.features = self.list("[", Self::string, "]")?,
            "cir.relocation" => {
                self.module.target.relocation = self.between("#cir.relocation <", Self::keyword, ">")?
            }
            "cir.amdhsa_code_object_version" => {
                let start = self.offset;
                match self.builtin_integer()? {
                    number @ (0 | 400 | 500 | 600) => {
                        self.module.target.code_object_version = Some(number as u32 / 100)
                    }
                    _ => return self.fail_at(start, "the versions are 400, 500 and 600, and 0 for none"),
                }
            }
            "cir.amdgpu_printf_kind" => self.expect("\"hostcall\"")?,
            "cir.debug_info" if self.module.debug.is_none() => {
                self.module.debug = Some(self.between("#cir.debug_info <", Self::debug_table, ">")?)
            }
            "cir.module_asm" => self.module.assembly = self.list("[", Self::string, "]")?,
            "cir.global_ctors" => self.module.constructors = self.structors("#cir.global_ctor <")?,
            "cir.global_dtors" => self.module.destructors = self.structors("#cir.global_dtor <")?,
            "cir.lowering_lang_options" => {
                self.entries("#cir.lowering_lang_options <", Self::language_option, ">")?
            }
            "cir.record_layouts" => self.dictionary(Self::record_layout)?,
            "cir.cu.unit_id" => self.offload().unit_id = Some(self.string()?),
            "cir.cu.device_binary" => {
                let image = if self.eat("external") {
                    DeviceImage::External
                } else {
                    DeviceImage::Embedded(self.bytes()?)
                };
                self.offload().image = Some(image);
            }
            "cir.sdk_version" => {
                let start = self.offset;
                let version = self
                    .string()?
                    .parse()
                    .or_else(|_| self.fail_at(start, "expected a version such as \"12.3\""))?;
                self.offload().sdk_version = Some(version);
            }
            "cir.opt_info" => self.entries("#cir.opt_info <", Self::optimization_option, ">")?,
            // Upstream's data layout follows from the triple.
            "dlti.dl_spec" => self.skip_value()?,
            _ => return Ok(Key::Unknown),
        }
        Ok(Key::Known)
    }

    /// Any attribute that only CUDA and HIP have makes the module one of theirs.
    fn offload(&mut self) -> &mut Offload {
        self.module.offload.get_or_insert_with(|| Offload::new(Dialect::Cuda, Side::Host))
    }

    fn optimization_option(&mut self, key: &str) -> Result<Key> {
        self.expect("=")?;
        let start = self.offset;
        match (key, self.integer()?) {
            ("level", level @ 0..=3) => self.module.optimization_level = level,
            ("level", _) => return self.fail_at(start, "the levels are 0 to 3"),
            // `-Os` and `-Oz` are `-O2` here.
            ("size", _) => {}
            _ => return Ok(Key::Unknown),
        }
        Ok(Key::Known)
    }

    fn language_option(&mut self, key: &str) -> Result<Key> {
        self.expect("=")?;
        if !self.eat("true") {
            self.skip_value()?;
            return Ok(Key::Known);
        }
        match key {
            "exceptions" => self.module.exceptions = true,
            "cuda" => _ = self.offload(),
            "cuda_is_device" => self.offload().side = Side::Device,
            "hip" => self.offload().dialect = Dialect::Hip,
            "gpu_rdc" => self.offload().relocatable_device_code = true,
            "threadsafe_statics" => {}
            _ => return Ok(Key::Unknown),
        }
        Ok(Key::Known)
    }

    fn structors(&mut self, open: &str) -> Result<Vec<Structor>> {
        let structor = |parser: &mut Self| {
            let start = parser.offset;
            let name = parser.string()?;
            Ok(Structor {
                function: parser.symbol_named(name, start),
                priority: parser.after(",", Self::integer)?,
            })
        };
        self.list("[", |parser| parser.between(open, structor, ">"), "]")
    }

    fn record_layout(&mut self, name: &str) -> Result<Key> {
        let mut abi = RecordAbi::default();
        let entry = |parser: &mut Self, key: &str| {
            match key {
                "arg_passing_kind" => abi.passing = parser.after("=", Self::keyword)?,
                "record_align" => abi.alignment = Some(parser.after("=", Self::alignment)?),
                "has_trivial_dtor" | "is_empty" => parser.skip_value()?,
                _ => return Ok(Key::Unknown),
            }
            Ok(Key::Known)
        };
        self.entries("= #cir.record_layout <", entry, ">")?;
        // Upstream also lists records that the text never uses.
        if let Some(record) = self.module.types.named_record(name) {
            self.module.types.set_record_abi(record, abi);
        }
        Ok(Key::Known)
    }
}
