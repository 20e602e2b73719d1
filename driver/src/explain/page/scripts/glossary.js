// What the words of CIR and LLVM IR mean. An entry's key lists every word that it serves.

const CIR_OPERATIONS = {
  func: "A function. With no body it is only declared, and another file or a library defines it.",
  global: "A variable or constant that lasts as long as the program.",
  global_view: "The address of a symbol as a constant. The linker and loader fill it in, so no code runs.",
  get_global: "Takes the address of a function or global. It reads no memory.",
  "const const_array const_record const_vector int fp zero": "A constant value.",
  "undef poison": "A value that may be anything.",
  ptr: "A constant pointer, usually null.",
  alloca: "Reserves a stack slot for a local variable or a temporary, and yields its address.",
  load: "Reads a value from an address.",
  store: "Writes a value to an address.",
  "copy libc.memcpy libc.memmove": "Copies bytes from one address to another.",
  "libc.memset": "Fills memory with one byte.",
  "stacksave stackrestore": "Saves or restores the stack's top, around an array whose length is not constant.",
  cast: "Converts a value. A bitcast changes only the type: the address stays the same.",
  "ptr_stride get_element": "The address of an element: pointer arithmetic, counted in elements.",
  ptr_diff: "The distance between two pointers, in elements.",
  "get_member get_runtime_member": "The address of a member of a struct, class or union.",
  "base_class_addr derived_class_addr": "Converts between pointers to a class and to its base.",
  "get_bitfield set_bitfield": "Reads or writes a bit-field within its storage.",
  "extract_member insert_member vec.extract vec.insert": "Reads or replaces one part of a value that has several.",
  call: "Calls a function: by name with @, or through a pointer with %.",
  call_llvm_intrinsic: "Calls one of LLVM's built-in functions.",
  return: "Leaves the function.",
  "add sub mul div rem": "Integer arithmetic. nsw promises that a signed result does not overflow.",
  "add.overflow sub.overflow mul.overflow": "Arithmetic that also says whether the result overflowed.",
  "fadd fsub fmul fdiv fneg fma": "Floating-point arithmetic.",
  "inc dec minus": "Adds one, subtracts one, or negates.",
  "and or xor not shift": "Works on the bits of an integer.",
  "clz ctz popcount parity ffs byte_swap bitreverse": "Counts or rearranges the bits of an integer.",
  is_fp_class: "Tests whether a float is a NaN, an infinity, or of some other class.",
  cmp: "Compares two values, and yields a bool.",
  select: "Picks one of two values that have both been computed.",
  ternary: "The ?: operator, && or ||: only the chosen region runs.",
  if: "Runs its first region if the condition holds, and otherwise its else region.",
  "for while do": "A loop. CIR keeps its parts as regions; LLVM IR has only blocks and branches.",
  condition: "Ends a loop's condition: the loop goes on while this value is true.",
  "switch case switch.flat": "Jumps to the case that matches a value.",
  scope: "A block of the source, with its own local variables.",
  "cleanup.scope": "Runs its cleanup region, such as a destructor, however its body is left.",
  "try throw alloc.exception begin_catch end_catch": "A part of throwing or catching a C++ exception.",
  yield: "Ends a region, and hands control or a value back to the operation that holds it.",
  "break continue goto label": "The statement of the same name in C.",
  "br brcond": "Jumps to another block: always, or depending on a condition.",
  "trap unreachable": "Control does not go on from here.",
  "expect assume": "A hint for the optimiser.",
  "va_start va_arg va_copy va_end": "Walks the arguments of a variadic function.",
  "atomic.fetch atomic.xchg atomic.cmpxchg": "Reads and changes memory in one step that no other thread can split.",
  "atomic.fence": "Orders this thread's memory accesses as other threads see them.",
  "offload.printf": "printf on the device. The host prints the text later.",
  "gpu.thread_id": "threadIdx: this thread's position in its block.",
  "gpu.block_id": "blockIdx: this block's position in the grid.",
  "gpu.block_dim": "blockDim: the number of threads in a block, from the launch's configuration.",
  "gpu.grid_dim": "gridDim: the number of blocks in the grid, from the launch's configuration.",
  "gpu.barrier gpu.barrier_reduce": "__syncthreads(): waits for every thread of the block.",
  "gpu.warp_size gpu.lane_id gpu.active_mask": "Asks about this thread's warp: the threads that run in step with it.",
  "gpu.shuffle gpu.vote gpu.match gpu.warp_sync": "Makes the threads of a warp meet, and exchange values.",
  "gpu.clock": "Reads the device's clock.",
  "cu.kernel_name": "Marks a stub, or a call of one, with the name that its kernel has on the device.",
  "cu.var_registration": "Marks the host's shadow of a device variable, which is registered as a kernel is.",
};

const LLVM_WORDS = {
  define: "A function with its body.",
  declare: "A function that another file or a library defines.",
  alloca: CIR_OPERATIONS.alloca,
  load: CIR_OPERATIONS.load,
  store: CIR_OPERATIONS.store,
  call: CIR_OPERATIONS.call,
  "invoke landingpad resume": "A call that may throw, and the code that an exception then passes through.",
  ret: CIR_OPERATIONS.return,
  "br switch": "Jumps to another block.",
  unreachable: "Control never gets here.",
  getelementptr: "Computes the address of an element or member. It reads no memory.",
  "add sub mul sdiv udiv srem urem": "Integer arithmetic. An s or u in front means signed or unsigned.",
  "fadd fsub fmul fdiv frem fneg": "Floating-point arithmetic.",
  "and or xor shl lshr ashr": "Works on the bits of an integer.",
  "icmp fcmp": "Compares two integers, pointers or floats.",
  select: CIR_OPERATIONS.select,
  phi: "Takes its value from whichever block control came from.",
  "zext sext trunc": "Makes an integer wider or narrower.",
  "sitofp uitofp fptosi fptoui fpext fptrunc": "Converts to or from a floating-point type.",
  "bitcast ptrtoint inttoptr": "Keeps the bits, and changes the type.",
  addrspacecast: "Converts a pointer between two of the device's kinds of memory.",
  addrspace: "Which kind of the device's memory this lies in: global, shared, constant or a thread's own.",
  "extractvalue insertvalue extractelement insertelement": "Reads or replaces one part of a value that has several.",
  "atomicrmw cmpxchg fence": "An access to memory that is ordered with those of other threads.",
};

const SHARED_WORDS = {
  constant: "The program never changes it.",
  external: "Linkage: the linker matches it by name with other files.",
  "internal private cir_private":
    "Other files cannot name it. On a CIR declaration, private only means that it has no body.",
  "linkonce_odr weak_odr comdat": "Several files may define it, and the linker keeps one, so it has one address.",
  dso_local: "It is known to be in this program or library, so its address needs no look-up.",
  "amdgpu_kernel ptx_kernel spir_kernel": "The calling convention of a kernel: only a launch can start it.",
};

/** The key is the name without its vendor's prefix. */
const RUNTIME_SYMBOLS = {
  PushCallConfiguration: "Saves what stands between <<< and >>> for the stub, and returns 0 if the launch may go on.",
  PopCallConfiguration: "Hands the stub the configuration that the launch pushed.",
  "LaunchKernel LaunchKernel_spt LaunchKernel_ptsz":
    "Looks up the kernel that is registered under its first argument, and starts it.",
  FuncGetAttributes: "Looks up the kernel that is registered under an address, and describes it.",
  RegisterFunction: "Tells the runtime that this host address stands for the device's kernel of this name.",
  "RegisterVar RegisterManagedVar": "Tells the runtime that this host address stands for a variable on the device.",
  "RegisterFatBinary RegisterFatBinaryEnd": "Hands the runtime this file's device code.",
  UnregisterFatBinary: "Withdraws this file's device code, and all that was registered with it.",
  _module_ctor: "Runs before main. It registers this file's device code, and then its kernels and variables.",
  _module_dtor: "Runs at exit, and undoes the registration.",
  _register_globals: "Registers each kernel and device variable that this file defines.",
  "_fatbin _fatbin_wrapper": "This file's device code, and the record by which the runtime is given it.",
  _gpubin_handle: "The runtime's token for this file's device code. Despite its name, it is no kernel handle.",
};

/** The first that matches applies. */
const INTRINSICS = [
  [/sreg\.tid|workitem\.id/, CIR_OPERATIONS["gpu.thread_id"]],
  [/sreg\.ctaid|workgroup\.id/, CIR_OPERATIONS["gpu.block_id"]],
  [/sreg\.ntid/, CIR_OPERATIONS["gpu.block_dim"]],
  [/sreg\.nctaid/, CIR_OPERATIONS["gpu.grid_dim"]],
  [/barrier/, "Waits for other threads."],
  [/global_ctors/, "The list of functions that run before main."],
  [/./, "A name that is built into LLVM."],
];

function index(entries, prefix = "") {
  return Object.entries(entries).flatMap(([words, meaning]) =>
    words.split(" ").map((word) => [prefix + word, meaning]),
  );
}

const WORDS = {
  cir: new Map([...index(CIR_OPERATIONS, "cir."), ...index(SHARED_WORDS)]),
  llvm: new Map([...index(LLVM_WORDS), ...index(SHARED_WORDS)]),
};
const RUNTIME = new Map(index(RUNTIME_SYMBOLS));

export function meaningOfWord(language, word) {
  const isOperation = language === "cir" && word.startsWith("cir.");
  return WORDS[language].get(word) ?? (isOperation ? `The operation or attribute '${word.slice(4)}'.` : undefined);
}

export function meaningOfRuntimeSymbol(symbol) {
  if (symbol.startsWith("llvm.")) return INTRINSICS.find(([pattern]) => pattern.test(symbol))[1];
  return RUNTIME.get(symbol.match(/^(?:__)?(?:hip|cuda)(.*)/)?.[1]);
}
