//! What chevronc's module and clang's must agree on, for code from one to link with and launch the other's.
//!
//! That is each symbol's linkage, visibility and signature, what a variable points to, which handles and stubs a
//! function mentions, and its calls that register or launch a kernel. A function's other instructions are each
//! compiler's own affair, as are hints to the optimiser, and whether it emits a symbol that no other module needs.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::listing::{self, Item, Kind, Piece, Syntax};

/// What changes neither a call nor a link. Strings come first and are kept, so that nothing in one is taken for it.
static HINT: LazyLock<Regex> = LazyLock::new(|| {
    let words = "dso_local|(?:local_)?unnamed_addr|noundef|nonnull|noalias|nocapture|readonly|readnone|writeonly|writable|\
                 returned|nofree|dead_on_unwind|dead_on_return|fastcc|no_inline|always_inline|inline_hint|optnone";
    let with_arguments =
        r"(?:dereferenceable(?:_or_null)?|captures|range|initializes|nofpclass)\((?:[^()]|\([^()]*\))*\)";
    let pattern = format!(
        r#"("[^"]*"|byval\([^)]*\) align \d+)| (?:{with_arguments}|align \d+|(?:{words})\b)| \{{llvm\.[^}}]*\}}"#
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

/// A parameter's name, in LLVM IR or CIR.
static PARAMETER_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r" %[\w.]+([,)])|%[\w.]+: ").expect("the pattern is valid"));

/// A symbol that no other module can rely on has one of these.
const DISCARDABLE: [&str; 6] =
    ["internal", "private", "cir_private", "linkonce_odr", "available_externally", "declare"];

/// Those that a definition may have, with its visibility.
const LINKAGE_WORDS: [&str; 8] =
    ["internal", "private", "weak", "weak_odr", "linkonce", "linkonce_odr", "hidden", "protected"];

/// Thunks and VTTs, which chevronc makes `weak_odr` only so that its optimiser keeps them for g++'s code.
const COMPANIONS: [&str; 4] = ["@_ZTh", "@_ZTv", "@_ZTc", "@_ZTT"];

const STUB: &str = "__device_stub__";
/// Each module that uses the variable makes its own.
const THREAD_LOCAL_WRAPPER: &str = "@_ZTW";
const WRAPPER: &str = "_fatbin_wrapper";

/// The interfaces of a golden and of clang's result. `whole` is all that clang printed, before `KEEP`.
pub fn of_both(golden: &str, actual: &str, whole: &str, syntax: Syntax) -> [String; 2] {
    let everything = [syntax.items(golden), syntax.items(whole)].concat();
    let kernels: HashSet<_> =
        everything.iter().filter(|item| is_handle_or_stub(item)).map(|item| item.name).collect();
    let modules = [golden, actual].map(|text| Module::new(syntax.items(text), &kernels));
    let [first, second] = modules.each_ref().map(Module::aliases);
    let aliased_by_one = &first ^ &second;
    let [golden, actual] = modules.map(|module| module.entries(&aliased_by_one));
    let text = |own: &BTreeMap<_, Entry>, other: &BTreeMap<_, Entry>| {
        let compared = own.iter().filter(|(name, entry)| entry.is_required || other.contains_key(*name));
        compared.map(|(_, entry)| entry.text.as_str()).collect()
    };
    [text(&golden, &actual), text(&actual, &golden)]
}

/// The handle of a kernel that is defined elsewhere can only be told by its type.
fn is_handle_or_stub(item: &Item) -> bool {
    let line = item.lines[0];
    let is_handle =
        item.name.starts_with("@_Z") && line.contains(STUB) || line.contains(" = external constant ptr,");
    item.kind == Kind::Symbol && (item.name.contains(STUB) || is_handle)
}

/// The runtime's entry points for generated code, and what a compiler generates for them.
fn is_registration(name: &str) -> bool {
    let name = listing::bare(name);
    ["__hip", "__cuda", "hipLaunch", "cudaLaunch"].iter().any(|prefix| name.starts_with(prefix))
}

struct Entry {
    /// It is a difference if the other module lacks it.
    is_required: bool,
    text: String,
}

struct Module<'a> {
    items: Vec<Item<'a>>,
    kernels: &'a HashSet<&'a str>,
    /// The contents of each private constant that is a string, and nothing for the others.
    literals: HashMap<&'a str, &'a str>,
}

impl<'a> Module<'a> {
    fn new(items: Vec<Item<'a>>, kernels: &'a HashSet<&'a str>) -> Self {
        let is_literal =
            |item: &&Item| item.kind == Kind::Symbol && item.is_private() && !item.name.ends_with(WRAPPER);
        let literals = items.iter().filter(is_literal).map(|item| (item.name, string_in(item))).collect();
        Module { items, kernels, literals }
    }

    fn aliases(&self) -> HashSet<&'a str> {
        self.items.iter().filter(|item| item.is_alias()).map(|item| item.name).collect()
    }

    fn entries(&self, aliased_by_one: &HashSet<&str>) -> BTreeMap<&'a str, Entry> {
        let is_compared = |item: &&Item| {
            let is_bookkeeping =
                ["!", "@llvm.", "@__hip_cuid_"].iter().any(|prefix| item.name.starts_with(prefix));
            item.kind == Kind::Symbol && !is_bookkeeping && !self.literals.contains_key(item.name)
        };
        let entry = |item: &Item| {
            let entry = self.entry(item);
            // A constructor or destructor may be an alias of one that does the same, and an alias has no signature.
            if aliased_by_one.contains(item.name) && is_structor(item.name) {
                return Entry { text: linkage_and_name(item), ..entry };
            }
            entry
        };
        self.items.iter().filter(is_compared).map(|item| (item.name, entry(item))).collect()
    }

    fn entry(&self, item: &Item) -> Entry {
        let first = item.lines[0].trim_start();
        let is_function = ["define ", "declare ", "cir.func "].iter().any(|word| first.starts_with(word));
        let heading = match item.syntax {
            Syntax::Ptx => ptx_heading(item),
            Syntax::Ir if is_function => signature(item),
            Syntax::Ir => self.variable(item),
        };
        let is_companion = COMPANIONS.iter().any(|start| item.name.starts_with(start));
        let heading = if is_companion { heading.replace("weak_odr", "linkonce_odr") } else { heading };
        let is_discardable = first.split(' ').any(|word| DISCARDABLE.contains(&word))
            || is_companion && first.contains("weak_odr")
            || first.contains(" = external ")
            || item.name.starts_with(THREAD_LOCAL_WRAPPER)
            || item.syntax == Syntax::Ptx && (!first.starts_with(".visible") || first.contains(".func "));
        let is_kernel =
            self.kernels.contains(item.name) || first.contains("_kernel ") || first.contains(".entry ");
        let registers = is_registration(item.name) && item.has_body();
        let mut text = heading + "\n";
        if is_function {
            text.extend(self.uses(item).into_iter().map(|line| format!("  {line}\n")));
        }
        Entry { is_required: !is_discardable || is_kernel || registers, text }
    }

    /// Compilers build an aggregate's type differently, so of its value only the addresses count.
    fn variable(&self, item: &Item) -> String {
        let line = without_hints(item.lines[0].trim_start()).replace(" = private ", " = internal ");
        if line.starts_with("cir.global ") {
            let (head, _) = line.split_once(item.name).unwrap_or_default();
            return format!("{head}{} {}", item.name, self.addresses(item).join(", "));
        }
        let start_of_type = [" global ", " constant ", " alias "]
            .iter()
            .filter_map(|word| Some(line.find(word)? + word.len()))
            .min();
        let (head, rest) = line.split_at(start_of_type.unwrap_or_default());
        let section = rest.split_once(", section ").and_then(|(_, after)| after.split(',').next());
        let value = match rest.split(',').next().unwrap_or_default() {
            _ if head.contains(" external ") => {
                return head.replace(" constant ", " global ").trim_end().into();
            }
            _ if item.name.ends_with(WRAPPER) => magic_and_version(rest).into(),
            scalar if !scalar.starts_with(['{', '[', '<', '%']) && !scalar.contains('@') => scalar.into(),
            _ => format!("{{{}}}", self.addresses(item).join(", ")),
        };
        format!("{head}{value}{}", section.map(|name| format!(", section {name}")).unwrap_or_default())
            .trim_end()
            .into()
    }

    fn addresses(&self, variable: &Item) -> Vec<String> {
        let symbols = variable.references().filter(|name| name.starts_with('@')).skip(1);
        // A compiler may put any destructor that does the same in a virtual table, even a base's.
        symbols
            .map(|name| if destroys_in_place(name) { "a destructor" } else { self.spell(name) }.into())
            .collect()
    }

    fn spell<'b>(&'b self, symbol: &'b str) -> &'b str {
        self.literals.get(symbol).copied().unwrap_or(symbol)
    }

    fn uses(&self, function: &Item) -> BTreeSet<String> {
        let mut uses = BTreeSet::new();
        for line in &function.lines[1..] {
            for name in Syntax::Ir.pieces(line).filter_map(Piece::name).filter(|name| name.starts_with('@')) {
                let (_, after) = line.split_once(name).unwrap_or_default();
                if is_registration(name) && after.starts_with('(') {
                    uses.insert(format!(
                        "calls {name}({})",
                        self.constants(listing::split_parameters(after).0)
                    ));
                } else if self.kernels.contains(name) || name.contains(STUB) {
                    uses.insert(format!(
                        "{} {name}",
                        if after.starts_with('(') { "calls" } else { "mentions" }
                    ));
                }
            }
        }
        uses
    }

    /// The arguments of a call to the runtime that are symbols or, in a registration, numbers.
    fn constants(&self, arguments: &str) -> String {
        let values =
            arguments.trim_matches(['(', ')']).split(", ").filter_map(|argument| argument.rsplit(' ').next());
        let values: Vec<_> = values.collect();
        let names_symbol = values.iter().filter(|value| value.starts_with('@')).count() > 1;
        let is_shown = |value: &&str| value.starts_with('@') || names_symbol && !value.starts_with('%');
        values.into_iter().filter(is_shown).map(|value| self.spell(value)).collect::<Vec<_>>().join(", ")
    }
}

/// The class and the member that a symbol names, without template arguments. A thunk names neither.
fn class_and_member(symbol: &str) -> Option<(String, String)> {
    let symbol = Some(listing::bare(symbol)).filter(|symbol| !symbol.starts_with("_ZT"))?;
    let name = listing::without_template_arguments(&chevronc_abi::source_name(symbol));
    let mut parts = name.rsplit("::").map(String::from);
    let member = parts.next()?;
    Some((parts.next()?, member))
}

fn is_structor(symbol: &str) -> bool {
    class_and_member(symbol).is_some_and(|(class, member)| member == class || member.starts_with('~'))
}

/// A destructor, but not the one that also frees the object.
fn destroys_in_place(symbol: &str) -> bool {
    !symbol.ends_with("D0Ev") && class_and_member(symbol).is_some_and(|(_, member)| member.starts_with('~'))
}

fn linkage_and_name(item: &Item) -> String {
    let words = item.lines[0].split(' ').filter(|word| LINKAGE_WORDS.contains(word));
    words.chain([item.name]).collect::<Vec<_>>().join(" ") + "\n"
}

/// The fields of an image's wrapper before the image, which each compiler makes for itself.
fn magic_and_version(wrapper: &str) -> &str {
    let fields = wrapper.split_once("} { ").map_or(wrapper, |(_, fields)| fields);
    fields.split(", ptr").next().unwrap_or_default()
}

fn string_in<'a>(literal: &Item<'a>) -> &'a str {
    let after = literal.lines[0].split_once(" = ").map_or("", |(_, after)| after);
    let string = after.split_once(" c\"").and_then(|(_, string)| string.split('"').next());
    string.map_or("a constant", |string| string.trim_end_matches("\\00"))
}

fn without_hints(text: &str) -> String {
    HINT.replace_all(text, "$1").into()
}

fn signature(function: &Item) -> String {
    let (head, after) = function.lines[0].trim_start().split_once(function.name).unwrap_or_default();
    let (parameters, rest) = listing::split_parameters(after);
    // CIR states the result after the parameters.
    let result = rest.strip_prefix(" -> ").map(|result| {
        let end = [" attributes ", " cc(", " loc("].iter().filter_map(|word| result.find(word)).min();
        format!(
            " -> {}",
            without_hints(&result[..end.unwrap_or(result.len())]).trim_matches([' ', '{', '(', ')'])
        )
    });
    let parameters = without_hints(&PARAMETER_NAME.replace_all(parameters, "$1"));
    let [head, rest] = [without_hints(head), parameters + &result.unwrap_or_default()]
        .map(|text| without_record_names(&text));
    format!("{head}{}{rest}", function.name)
}

/// Compilers spell a class's name differently, and a C++ symbol has it already.
fn without_record_names(text: &str) -> String {
    let spell = |piece| match piece {
        Piece::Name(name) if name.starts_with('%') || name.starts_with("!rec_") => "record",
        other => other.text(),
    };
    Syntax::Ir.pieces(text).map(spell).collect()
}

/// The lines before a function's body, or a variable without its value.
fn ptx_heading(item: &Item) -> String {
    let lines = item.lines.iter().take_while(|line| **line != "{");
    let lines = lines.map(|line| line.split(" = ").next().unwrap_or_default().replace(" .ptr .align 1", ""));
    // An image is one unit, so only its kernels and variables need be visible.
    lines.collect::<Vec<_>>().join("\n").replace(".visible .func", ".func")
}
