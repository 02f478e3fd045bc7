# LLVM-MCA-BEGIN chain
mul r1, r1, r2
add r1, r1, r3
# LLVM-MCA-END
