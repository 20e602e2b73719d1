//! The processors that `-march` can name, and the vectors that each has.

use chevronc_abi::VectorLevel;

#[derive(Clone, Debug)]
pub struct Processor {
    /// As LLVM knows it.
    pub name: String,
    pub vectors: VectorLevel,
}

const NAMES: [(VectorLevel, &str); 3] = [
    (
        VectorLevel::Sse2,
        "x86-64 x86-64-v2 nocona core2 corei7 nehalem westmere sandybridge corei7-avx ivybridge core-avx-i atom \
         silvermont goldmont tremont k8 opteron barcelona amdfam10 btver1 btver2 bdver1 bdver2 bdver3",
    ),
    (
        VectorLevel::Avx2,
        "x86-64-v3 haswell core-avx2 broadwell skylake alderlake raptorlake meteorlake arrowlake lunarlake \
         pantherlake sierraforest bdver4 znver1 znver2 znver3",
    ),
    (
        VectorLevel::Avx512,
        "x86-64-v4 skylake-avx512 cannonlake cascadelake cooperlake icelake-client icelake-server tigerlake \
         rocketlake sapphirerapids emeraldrapids graniterapids znver4 znver5",
    ),
];

impl Processor {
    pub fn from_name(name: &str) -> Result<Processor, String> {
        let listed = NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
        let vectors = listed.map(|&(level, _)| level).or((name == "native").then(VectorLevel::of_host));
        let vectors =
            vectors.ok_or("name a processor as gcc does, a level from x86-64 to x86-64-v4, or native")?;
        Ok(Processor { name: name.to_owned(), vectors })
    }
}
