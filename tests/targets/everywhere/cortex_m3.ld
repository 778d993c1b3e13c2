ENTRY(start)

SECTIONS {
    .text 0 : { LONG(0x20004000) LONG(start | 1) *(.text*) *(.rodata*) }
    .data 0x20000000 : { *(.data*) *(.bss*) }
}
