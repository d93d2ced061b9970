- func: add(Tensor self, Tensor other) -> Tensor
  dispatch:
    CPU, CUDA: add_kernel
- func: sub(Tensor self) -> Tensor
- func: cos(Tensor self) -> Tensor
  variants: function
