//! What the host registers, and with which image.

use chevronc_cir::Stage;

use super::{AMDGPU, Source, assert_has, text_of};
use crate::{Image, Options, PassError, Pipeline};

const KERNEL: &str = r#"
    cir.global constant external @kernel = #cir.global_view<@stub> : !cir.ptr<!cir.func<()>>
    cir.func @stub() attributes {cu.kernel_name = #cir.cu.kernel_name<"kernel">} { cir.return }
    cir.func private @elsewhere() attributes {cu.kernel_name = #cir.cu.kernel_name<"other">}"#;

fn register(source: Source, symbols: &str, image: Image) -> Result<String, PassError> {
    let mut module = source.module(symbols);
    Pipeline::new(&Options { image, ..Options::default() }).run_to(&mut module, Stage::Abi)?;
    Ok(text_of(&module))
}

#[test]
fn hip_registers_the_handle_and_cuda_the_stub() {
    for (hip, address, call) in
        [(true, "@kernel", "@__hipRegisterFunction"), (false, "@stub", "@__cudaRegisterFunction")]
    {
        let text = register(Source { hip, ..Source::host() }, KERNEL, Image::External).unwrap();
        assert_has(&text, &["_register_globals(", "@\".strkernel\"", address, call, "cir.return"]);
        assert_eq!(text.matches(&format!("cir.call {call}")).count(), 1);
    }
}

#[test]
fn the_image_is_embedded_external_or_absent() {
    let with = |image| register(Source::host(), KERNEL, image).unwrap();
    assert_has(
        &with(Image::Bytes(b"A\0B".into())),
        &["@__hip_fatbin_str = ", "\"A\\00B\"", "x 3> align(4096)"],
    );
    assert_has(&with(Image::External), &["external @__hip_fatbin : !u8i section(\".hip_fatbin\")"]);
    assert!(!with(Image::None).contains("__hip"));
}

#[test]
fn a_file_is_read_only_if_something_is_registered() {
    let missing = || Image::File("no such image".into());
    assert!(register(Source::host(), "", missing()).is_ok());
    let error = register(Source::host(), KERNEL, missing()).unwrap_err();
    assert!(error.to_string().starts_with("cannot open file 'no such image': "));
}

#[test]
fn a_managed_variable_is_reached_through_a_pointer() {
    let symbols = |space: &str, pointer: &str| {
        format!(
            "cir.global external {space} @v = #cir.int<7> : !s32i align(4)
               {{cu.var_registration = #cir.cu.var_registration<v, Variable, managed>}}
             cir.func @use() {{ %0 = cir.get_global @v : {pointer} cir.return }}"
        )
    };
    let host = register(Source::host(), &symbols("", "!p"), Image::External).unwrap();
    let variables =
        ["@v.managed = #cir.int<7>", "@v = #cir.ptr<null>", "cir.get_global @v :", "cir.load align(4)"];
    assert_has(
        &host,
        &["cir.call @__hipRegisterManagedVar", variables[0], variables[1], variables[2], variables[3]],
    );
    let space = "lang_address_space(offload_global)";
    let device =
        Source::device(AMDGPU).lower(&symbols(space, &format!("!cir.ptr<!s32i, {space}>")), Stage::Abi);
    assert_has(&device, &variables);
}
