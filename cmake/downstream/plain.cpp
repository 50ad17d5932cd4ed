#if defined(__CUDACC__) || defined(__HIP__)
#error "a target that does not use Weft must keep its compiler"
#endif

int problem_size() { return 1000; }
