# This folder was blessed by release 1.0. Later releases must pass it as it is.
# LLVM-MCA-BEGIN chain
# SCHEDC-EXPECT sample: 4 (3 for mul, 1 for add)
mul r1, r1, r2
add r1, r1, r3
# LLVM-MCA-END
# LLVM-MCA-BEGIN  größe   <&>
# SCHEDC-EXPECT 1.3..1.4 (four instructions on three slots)
add r1, r0, r0
add r2, r0, r0
add r3, r0, r0
add r4, r0, r0
# LLVM-MCA-END
# LLVM-MCA-BEGIN chain
add r1, r1, r1
# LLVM-MCA-END
# LLVM-MCA-BEGIN
div r1, r2, r3
# LLVM-MCA-END
