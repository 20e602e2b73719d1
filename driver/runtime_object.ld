/* Merges the runtime's thousands of small sections, which would slow down every link that uses it. */
SECTIONS {
    .text : { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .data.rel.ro : { *(.data.rel.ro*) }
    /* Lets a backtrace from a kernel reach the launch. */
    .eh_frame : { KEEP(*(.eh_frame)) }
    .gcc_except_table : { *(.gcc_except_table*) }
    /DISCARD/ : { *(.llvmbc .llvmcmd) }
}
