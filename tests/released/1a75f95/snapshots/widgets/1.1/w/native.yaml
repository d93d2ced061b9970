- func: add(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  dispatch:
    CPU, CUDA: add_kernel
    MPS: add_mps
- func: cos(Tensor self) -> Tensor
  variants: function, method
- func: floor(Tensor self) -> Tensor
