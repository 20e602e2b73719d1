//! The builder and the symbol table.

use super::printed;
use crate::*;

#[test]
fn slots_are_hoisted_and_dead_code_gets_a_block() {
    let mut module = Module::new("built", Target::host());
    let ty = module.types.function(&[TypeId::BOOL], TypeId::VOID);
    let function = module.symbols.add(Symbol::function("f", ty, Location::UNKNOWN));
    let mut cursor = Cursor::new(Body::new(&[TypeId::BOOL]), Location::UNKNOWN);
    let (entry, condition) = (cursor.body.entry(), cursor.body.parameters()[0]);
    let mut builder = cursor.build(&mut module);
    let byte = builder.int(TypeId::U8, -1);
    let then = builder.region(|builder| {
        builder.effect(Op::Return { value: None });
        let slot = builder.alloca_in(entry, TypeId::U8, "late", Align::ONE, SlotRole::Plain);
        builder.store(byte, slot, Access::NATURAL);
    });
    builder.effect(Op::If { condition, then, otherwise: None });
    builder.terminate(Op::Return { value: None });
    module.symbols.set_body(function, cursor.finish());

    assert_eq!(verify(&module).err(), None);
    let expected = "
  cir.func @f(%arg0: !cir.bool) {
    %0 = cir.alloca \"late\" align(1) : !cir.ptr<!u8i>
    %1 = cir.const #cir.int<255> : !u8i
    cir.if %arg0 {
      cir.return
    ^bb1:
      cir.store %1, %0 : !u8i, !cir.ptr<!u8i>
      cir.yield
    }
    cir.return
  }
}
";
    let text = printed(&module, Locations::Hidden);
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn symbols_keep_their_ids_when_moved_or_renamed() {
    let mut symbols = Symbols::default();
    let [a, b, c] =
        ["a", "b", "c"].map(|name| symbols.add(Symbol::global(name, TypeId::S32, Location::UNKNOWN)));
    symbols.move_to_front(&[c]);
    symbols.rename(a, "z");
    assert_eq!(symbols.ids(), [c, a, b]);
    assert_eq!((symbols.find("z"), symbols.find("a")), (Some(a), None));
}

#[test]
fn records_get_distinct_names() {
    let mut types = Types::default();
    let records = ["S", "S", "S"].map(|name| types.new_record(name, RecordKind::Struct));
    assert_eq!(["S", "S.0", "S.1"].map(|name| types.named_record(name).unwrap()), records);
}

#[test]
fn operations_stay_small() {
    assert!(size_of::<Operation>() <= 56, "{} bytes", size_of::<Operation>());
}
