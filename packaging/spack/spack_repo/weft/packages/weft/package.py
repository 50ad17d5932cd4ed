from pathlib import Path
from typing import List

from spack.package import (
    EnvironmentModifications,
    conflicts,
    depends_on,
    filter_compiler_wrappers,
    variant,
    version,
)
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage
from spack_repo.builtin.build_systems.rocm import ROCmPackage

# Each variant's CMake option.
OPTIONS = {
    "shared": "BUILD_SHARED_LIBS",
    "openmp": "Weft_ENABLE_OPENMP",
    "cuda": "Weft_ENABLE_CUDA",
    "rocm": "Weft_ENABLE_HIP",
    "sim": "Weft_ENABLE_SIM",
    "opencl": "Weft_ENABLE_OPENCL_PLUGIN",
    "bounds_check": "Weft_ENABLE_BOUNDS_CHECK",
    "relocatable_device_code": "Weft_ENABLE_RELOCATABLE_DEVICE_CODE",
    "mpi": "Weft_ENABLE_DISTRIBUTED",
    "nccl": "Weft_ENABLE_NCCL",
    "linalg": "Weft_ENABLE_LINALG",
    "openblas": "Weft_ENABLE_OPENBLAS",
    "fftw": "Weft_ENABLE_FFTW",
    "onednn": "Weft_ENABLE_ONEDNN",
    "cublas": "Weft_ENABLE_CUBLAS",
    "cufft": "Weft_ENABLE_CUFFT",
    "cudnn": "Weft_ENABLE_CUDNN",
}


class Weft(CMakePackage, CudaPackage, ROCmPackage):
    """Performance portability for C++20: one kernel runs on CPU threads, on NVIDIA and AMD GPUs,
    and on a simulated GPU."""

    # The checkout that this file is in.
    git = Path(__file__).resolve().parents[6].as_uri()

    version("main", branch="main")

    variant("shared", default=False, description="Build shared libraries")
    variant("openmp", default=False, description="Build the OpenMP back end")
    variant("sim", default=False, description="Build the simulated GPU")
    variant("opencl", default=False, description="Build the plug-in for OpenCL devices")
    variant("bounds_check", default=False, description="Check the indices of every View access")
    variant(
        "relocatable_device_code",
        default=False,
        description="Let kernels call functions that other files define",
    )
    variant("mpi", default=False, description="Build Weft::distributed")
    variant("nccl", default=False, description="Use NCCL for collectives on CUDA memory")
    variant("linalg", default=False, description="Build Weft::linalg")

    variant("dlpack", default=False, description="Bring the header that Weft::dlpack needs")
    variant("python", default=False, description="Bring what a Python module on Weft needs")

    for library in ("OpenBLAS", "FFTW", "oneDNN", "cuBLAS", "cuFFT", "cuDNN"):
        variant(library.lower(), default=False, description=f"Have Weft::linalg use {library}")
        conflicts(f"+{library.lower()}", when="~linalg", msg=f"Only Weft::linalg uses {library}")

    for library in ("cuBLAS", "cuFFT", "cuDNN", "NCCL"):
        conflicts(f"+{library.lower()}", when="~cuda", msg=f"{library} needs CUDA")

    for pair in ("+cuda +rocm", "+cuda +sim", "+rocm +sim"):
        conflicts(pair, msg="A build has at most one GPU back end")

    conflicts("+python", when="~shared", msg="Python's modules must share one Weft")
    conflicts("+nccl", when="~mpi", msg="Only Weft::distributed uses NCCL")
    conflicts("+relocatable_device_code", when="~cuda ~rocm", msg="Device code needs CUDA or ROCm")

    depends_on("cxx", type="build")
    depends_on("cmake@3.24:", type="build")
    depends_on("cuda@12.4:", when="+cuda")
    depends_on("rocprim", when="+rocm")
    depends_on("llvm-openmp", when="+rocm +openmp")
    depends_on("boost +context", when="+sim")
    depends_on("dlpack@1", when="+dlpack", type=("build", "link"))
    depends_on("dlpack@1", when="+python", type=("build", "link"))
    depends_on("py-nanobind@2.4:", when="+python", type=("build", "link", "run"))
    depends_on("py-numpy", when="+python", type="run")
    depends_on("opencl", when="+opencl")
    depends_on("mpi@3:", when="+mpi")
    depends_on("nccl", when="+nccl")
    depends_on("openblas", when="+openblas")
    depends_on("fftw precision=float,double", when="+fftw")
    depends_on("fftw +openmp", when="+fftw +openmp")
    depends_on("onednn cpu_runtime=omp", when="+onednn")
    depends_on("cudnn@9:", when="+cudnn")

    for arch in CudaPackage.cuda_arch_values:
        depends_on(f"nccl cuda_arch={arch}", when=f"+nccl cuda_arch={arch}")

    # These name the compiler, and Spack's wrapper of it works only during a build.
    filter_compiler_wrappers("weft-cxx", "weft*.pc", "KokkosConfig.cmake", recursive=True)

    def setup_build_environment(self, env: EnvironmentModifications) -> None:
        # The device compiler does not go through the wrapper that adds dependencies' folders.
        if self.spec.satisfies("+rocm"):
            env.prepend_path("CPATH", self.spec["rocprim"].prefix.include)

    def cmake_args(self) -> List[str]:
        spec = self.spec
        arguments = [self.define_from_variant(option, name) for name, option in OPTIONS.items()]
        architectures = []
        if spec.satisfies("+cuda"):
            architectures = spec.variants["cuda_arch"].value
            arguments.append(self.define("CUDAToolkit_ROOT", spec["cuda"].prefix))
        if spec.satisfies("+rocm"):
            architectures = spec.variants["amdgpu_target"].value
            compiler = spec["llvm-amdgpu"].prefix.bin.join("clang++")
            arguments.append(self.define("ROCM_PATH", spec["hip"].prefix))
            arguments.append(self.define("Weft_HIP_COMPILER", compiler))
        # With none, Weft takes its own defaults.
        named = [name for name in architectures if name != "none"]
        return [*arguments, self.define("Weft_GPU_ARCHITECTURES", named)]
