#include <weft/Config.hpp>

#if (defined(WEFT_ENABLE_CUDA) || defined(WEFT_ENABLE_HIP)) && !defined(__CUDACC__) && !defined(__HIP__)
#error "a target that uses Weft must reach the device compiler"
#endif
