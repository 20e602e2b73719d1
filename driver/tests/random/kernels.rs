//! Random kernels, free of races, print the same through Cranelift, through LLVM, and with each width of vector.

use std::fmt::Write;

use fastrand::Rng;
use rayon::prelude::*;

use super::seeds;
use crate::answers::paths;
use crate::support::{Workspace, compiler, test_file};

const KERNELS_PER_SEED: usize = 4;
const STATEMENTS_PER_KERNEL: usize = 9;

/// In a pattern, `V` stands for a variable, `E` for an expression, `F` for a float, `C` for a condition, `U` for a
/// small number that all threads agree on, and `#` for a number that names nothing else. `S` stands for statements that
/// any threads may run, `L` for those in a loop that threads leave apart, and `T` for those that the same threads run
/// as here.
const VALUES: &[&str] =
    &["a", "b", "c", "t", "id", "x", "U", "U", "threadIdx.x", "threadIdx.y", "37u", "in[id]"];
const OPERATIONS: &[&str] = &[
    "(E + E)",
    "(E - E)",
    "(E * E)",
    "(E ^ E)",
    "(E & E)",
    "(E << E % 32)",
    "(E >> U)",
    "(E / (E | 1))",
    "(E % (U + 2))",
    "((int)E / 3)",
    "((int)E % (int)(E % 9 + 1))",
    "(C ? E : E)",
    "in[E % 4096]",
    "in[id + U]",
    "in[3 * id + 1]",
    "in[2000 - t]",
    "in[U]",
    "(t > 0 ? in[t - 1] : 0)",
    "in[(unsigned char)(t + 250)]",
    "own[E % 8]",
    "own[U % 8]",
    "table.entries[E % 32]",
    "std::max(a, b)",
    "min(E + 0u, E + 0u)",
    "unmix(mix(E, E))",
    "__popc(E)",
    "(x / 32)",
    "(x % 64)",
    "(threadIdx.x & 31)",
    "(threadIdx.x >> 5)",
    "(unsigned)((wide + (t - 3)) >> 20)",
    "(unsigned)(wide / (E | 1))",
    "(unsigned)sqrtf(real)",
    "((const unsigned char *)in)[id + U]",
    "(unsigned)(E * 0.25)",
    "bits_of(F)",
    "bits_of(F)",
    "bits_of(F)",
    // What C++ leaves undefined.
    "(E << E % 80)",
    "(E >> E)",
    "((int)E >> 16 * U)",
    "folded(wide << E % 130)",
    "(E / (E % 3))",
    "(E % (U - 1))",
    "((int)(E << 31) / ((int)(E % 3) - 1))",
    "folded((long)wide % ((long)(E % 3) - 1))",
    "((int)E * 1103515245 / 7)",
    "__builtin_clz(E & E)",
    "(int)F",
    "(unsigned)F",
    "(short)F",
    "(unsigned char)F",
    "(int)(double)F",
    "folded((long)F)",
    "folded((unsigned long)(double)F)",
];
const FLOATS: &[&str] = &[
    "any_float(E)",
    "any_float(E)",
    "(F * F + F)",
    "(F / F)",
    "fmaf(F, F, F)",
    "fminf(F, F)",
    "fmaxf(F, 0.0f)",
    "roundf(F)",
    "rsqrtf(F)",
    "expf(F)",
    "__expf(F)",
    "logf(F)",
    "sinf(F)",
    "tanf(F)",
    "tanhf(F)",
    "erff(F)",
    "powf(F, F)",
    "atan2f(F, F)",
    "fmodf(F, F)",
    "lgammaf(F)",
    "(float)exp((double)F)",
    "(float)cos((double)F)",
    "(float)pow((double)F, 1.5)",
    "(float)cbrt((double)F)",
];
const CONDITIONS: &[&str] = &[
    "E < E",
    "E % 3 == 0",
    "(E & 4)",
    "t < 5 * U",
    "threadIdx.x < 32",
    "U > 2",
    "(C && C)",
    "(C || C)",
    "(int)E > -5",
];
const SIMPLE: &[&str] = &[
    "V = E;",
    "V += E;",
    "V ^= E;",
    "own[E % 8] += E;",
    "own[U % 8] = E;",
    "wide = wide * 3 + E;",
    "exchange(&a, &V);",
    "real = real * 0.5f + E % 100;",
    "{ unsigned last = E; V += steps_to_multiple(E, last); V ^= last; }",
    "out[(1 + U % 8) * ROW + id] += E;",
    "out[9 * ROW + 3 * id + U % 3] = E;",
    "out[12 * ROW + 4 * id + E % 4] ^= E;",
    "((uint2 *)out)[8 * ROW + id] = make_uint2(E, E);",
    "((short *)out)[36 * ROW + id] = E;",
    "atomicAdd(&sums[E % 4], E);",
    "atomicXor(&sums[4 + U % 2], E);",
    "atomicMax(&sums[7], E + 0u);",
];
const COMPOUND: &[&str] = &[
    "if (C) { S }",
    "if (C) { S } else { S }",
    "if (U > 2) { T } else { T }",
    "for (unsigned i# = 0; i# < U; i#++) { V += i#; T }",
    "for (unsigned i# = 0, end = E % 5; i# < end; i#++) { V += in[id + i#]; L }",
    "{ unsigned i# = 0; do { i#++; L } while (i# < 4 && C); V += i#; }",
    "{ size_t i# = t - 1u; for (; i# < 3 * size; i# += size) { V += in[i#]; L } V += i#; }",
    "for (int i# = id; i# < 2000; i# += gridDim.x * size) { V += in[i#]; L }",
    "switch (E % 5) { case 0: { S } case 1: { S } break; case 3: break; default: { S } }",
    "{ if (C) goto skip#; { S } if (C) goto skip#; { S } skip#:; }",
];
const IN_LOOP: &[&str] = &["if (C) break;", "if (C) continue;", "if (C) { S break; }"];
const OF_BLOCK: &[&str] = &[
    "tile[t] = E; __syncthreads(); V += tile[E % size]; __syncthreads();",
    "if (C) tile[t] += E; __syncthreads(); if (unsigned far = t + U; far < size) V ^= tile[far]; __syncthreads();",
    "if (C) atomicAdd(&bins[E % 8], E); __syncthreads(); V += bins[U % 8]; __syncthreads();",
    "V += __syncthreads_count(C);",
    "V += __syncthreads_and(C) + 2 * __syncthreads_or(C);",
    "if (C && C) { END return; }",
];
const OF_WARP: &[&str] = &[
    "V += __shfl_xor_sync(ALL, E + 0u, U);",
    "V += __shfl_down_sync(ALL, E + 0u, E % 9, 8);",
    "V += __shfl_sync(ALL, a, U);",
    "V += __shfl_up_sync(ALL, b, U, 16);",
    "wide += __shfl_sync(ALL, wide << 30, E, 2 << U % 5);",
    "V += __ballot_sync(ALL, C);",
    "V += __any_sync(ALL, C) + 2 * __all_sync(ALL, C);",
    "real = __shfl_down_sync(ALL, real, 1); __syncwarp();",
    "{ bool is_in = C; unsigned mask = __ballot_sync(ALL, is_in); if (is_in) V += __shfl_sync(mask, a, __ffs(mask) - 1); }",
];

/// The lanes of a warp stand at different operations. A kernel with these may have to take the general path.
const SCATTERED: &[&str] = &[
    "{ bool is_in = C; if (is_in) V += __shfl_xor_sync(ALL, a, U); V ^= t; if (!is_in) V += __shfl_xor_sync(ALL, b, 1); }",
    "for (unsigned i# = 0, turn = E % 3; i# < 3; i#++) if (i# == turn) V += __ballot_sync(ALL, a % 2);",
    "if (C) V += __any_sync(ALL, a % 8 == 0); else V ^= __any_sync(ALL, b % 8 == 0);",
    "{ bool is_in = C; unsigned mask = __ballot_sync(ALL, is_in); if (!is_in) V += __ballot_sync(~mask, a % 2); }",
    "if (t % 32 < 16) V += __shfl_xor_sync(0xffff, a, 5);",
    "for (unsigned i# = t / 8 % 3; i# > 0; i#--) V += __shfl_xor_sync(0xffu << t % 32 / 8 * 8, a, i#, 8);",
];

#[derive(Clone, Copy, PartialEq)]
enum Company {
    WholeBlock,
    AnyThreads,
    InLoop,
}

struct Generator {
    random: Rng,
    /// The statements that threads run together, if the kernel has any.
    collective: Vec<&'static str>,
    names: usize,
}

impl Generator {
    fn kernel(&mut self, name: &str, is_scattered: bool) -> String {
        let (uses_block, uses_warps) = (self.random.bool(), self.random.u8(..3) == 0);
        let families = [(uses_block, OF_BLOCK), (uses_warps, OF_WARP), (is_scattered, SCATTERED)].into_iter();
        self.collective =
            families.filter(|(is_used, _)| *is_used).flat_map(|(_, family)| family).copied().collect();
        let statements: String =
            (0..STATEMENTS_PER_KERNEL).map(|_| self.statement(Company::WholeBlock, 3)).collect();
        let clear = if uses_block { "CLEAR_SHARED" } else { "" };
        format!("__global__ void {name}(PARAMETERS) {{\nBEGIN {clear}\n{statements}END\n}}\n")
    }

    fn statement(&mut self, company: Company, depth: u32) -> String {
        let pattern = match self.random.u8(..10) {
            0..4 if depth > 0 => self.pick(COMPOUND),
            4..7 if company == Company::WholeBlock && !self.collective.is_empty() => {
                self.pick(&self.collective.clone())
            }
            4..7 if company == Company::InLoop => self.pick(IN_LOOP),
            _ => self.pick(SIMPLE),
        };
        self.expand(pattern, company, depth) + "\n"
    }

    fn expand(&mut self, pattern: &str, company: Company, depth: u32) -> String {
        self.names += 1;
        let (pattern, inner) = (pattern.replace('#', &self.names.to_string()), depth.saturating_sub(1));
        let words = pattern.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let expand_word = |piece: &str| {
            let (word, rest) =
                piece.split_at(piece.trim_end_matches(|letter: char| !letter.is_alphanumeric()).len());
            let mut statements = |company| (0..2).map(|_| self.statement(company, inner)).collect();
            let text = match word {
                "S" => statements(Company::AnyThreads),
                "L" => statements(Company::InLoop),
                "T" => statements(if company == Company::InLoop { Company::AnyThreads } else { company }),
                _ => self.expression(word, depth),
            };
            text + rest
        };
        words.map(expand_word).collect()
    }

    fn expression(&mut self, word: &str, depth: u32) -> String {
        let pattern = match word {
            "V" => self.pick(&["a", "b", "c"]),
            "U" => self.pick(&["1u", "2u", "3u", "n % 7", "blockIdx.x"]),
            "E" if depth > 0 && self.random.bool() => self.pick(OPERATIONS),
            "E" => self.pick(VALUES),
            "F" if depth > 0 => self.pick(FLOATS),
            "F" => FLOATS[0],
            "C" if depth > 0 => self.pick(CONDITIONS),
            "C" => self.pick(&CONDITIONS[..5]),
            _ => return word.to_owned(),
        };
        let text = self.expand(pattern, Company::AnyThreads, depth.saturating_sub(1));
        match word {
            "E" => format!("(unsigned)({text})"),
            _ => format!("({text})"),
        }
    }

    fn pick(&mut self, patterns: &[&'static str]) -> &'static str {
        self.random.choice(patterns).unwrap()
    }
}

fn program(seed: u64) -> String {
    let mut generator = Generator { random: Rng::with_seed(seed), collective: Vec::new(), names: 0 };
    let (mut kernels, mut launches) = (String::new(), String::new());
    for number in 0..KERNELS_PER_SEED {
        let name = if number == 0 { "scattered".to_owned() } else { format!("kernel{number}") };
        kernels += &generator.kernel(&name, number == 0);
        writeln!(launches, "    launch_in_every_shape(\"{name}\", {name});").unwrap();
    }
    format!("#include \"random_frame.cuh\"\n{kernels}int main() {{\n{launches}}}\n")
}

#[test]
fn kernels_print_the_same_on_each_path() {
    for seed in seeds(0..4) {
        let source = program(seed);
        let workspace = Workspace::with(&[("random.cu", &source)]);
        let contraction = if seed % 2 == 0 { "off" } else { "fast" };
        let run = |path: &str| {
            let flags = format!("-ffp-contract={contraction} -Rpass=vectorize -I {}", test_file("vectorize"));
            workspace.tool(compiler(), &format!("run -w random.cu {flags} {path}"))
        };
        let paths = paths();
        let expected = run(&paths[0]).success();
        paths[1..].par_iter().for_each(|path| {
            let finished = run(path);
            let context = format!("{source}\nseed {seed} with {path}:\n{}", finished.stderr);
            if path.contains("-march") {
                let is_vectorised =
                    |line: &&str| line.contains("kernel 'kernel") && line.contains("is vectorised");
                assert_eq!(
                    finished.stderr.lines().filter(is_vectorised).count(),
                    KERNELS_PER_SEED - 1,
                    "{context}"
                );
            }
            assert_eq!(finished.stdout, expected, "{context}");
        });
    }
}
