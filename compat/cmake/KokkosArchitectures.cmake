# The Kokkos_ARCH_ names. Each entry is NAME=value.

# The value is a compiler flag.
set(_weft_kokkos_cpus
  NATIVE=-march=native
  ZEN=-march=znver1 ZEN2=-march=znver2 ZEN3=-march=znver3 ZEN4=-march=znver4 ZEN5=-march=znver5 AMDAVX=-mavx
  SNB=-march=sandybridge HSW=-march=haswell BDW=-march=broadwell KNL=-march=knl SKX=-march=skylake-avx512
  ICL=-march=icelake-client ICX=-march=icelake-server SPR=-march=sapphirerapids
  ARMV80=-march=armv8-a ARMV81=-march=armv8.1-a ARMV84=-march=armv8.4-a ARMV8_THUNDERX=-mcpu=thunderx
  ARMV8_THUNDERX2=-mcpu=thunderx2t99 A64FX=-mcpu=a64fx ARMV9_GRACE=-mcpu=neoverse-v2
  POWER8=-mcpu=power8 POWER9=-mcpu=power9
  RISCV_SG2042=-march=rv64gc RISCV_U74MC=-march=rv64gc RISCV_RVA22V=-march=rv64gcv)

# The value is one of Weft_GPU_ARCHITECTURES. Where two names share it, the first is the one that Weft reports.
set(_weft_kokkos_nvidia_gpus
  KEPLER30=30 KEPLER32=32 KEPLER35=35 KEPLER37=37 MAXWELL50=50 MAXWELL52=52 MAXWELL53=53 PASCAL60=60 PASCAL61=61
  VOLTA70=70 VOLTA72=72 TURING75=75 AMPERE80=80 AMPERE86=86 AMPERE87=87 ADA89=89 HOPPER90=90
  BLACKWELL100=100 BLACKWELL103=103 RUBIN107=107 BLACKWELL120=120 BLACKWELL121=121)
set(_weft_kokkos_amd_gpus
  AMD_GFX906=gfx906 AMD_GFX908=gfx908 AMD_GFX90A=gfx90a AMD_GFX940=gfx940 AMD_GFX942=gfx942 AMD_GFX942_APU=gfx942
  AMD_GFX950=gfx950 AMD_GFX1030=gfx1030 AMD_GFX1100=gfx1100 AMD_GFX1101=gfx1101 AMD_GFX1103=gfx1103
  AMD_GFX1151=gfx1151 AMD_GFX1152=gfx1152 AMD_GFX1201=gfx1201
  VEGA906=gfx906 VEGA908=gfx908 VEGA90A=gfx90a NAVI1030=gfx1030 NAVI1100=gfx1100)

# The names and the values of those entries whose Kokkos_ARCH_ variable is on.
function(_weft_chosen_architectures table names values)
  set(chosen_names "")
  set(chosen_values "")
  foreach(entry IN LISTS ${table})
    string(REGEX MATCH "^([^=]+)=(.*)" entry "${entry}")
    set(name ${CMAKE_MATCH_1})
    set(value ${CMAKE_MATCH_2})
    weft_read_boolean(Kokkos_ARCH_${name} is_chosen)
    if(is_chosen)
      list(APPEND chosen_names ${name})
      list(APPEND chosen_values ${value})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES chosen_values)
  set(${names} "${chosen_names}" PARENT_SCOPE)
  set(${values} "${chosen_values}" PARENT_SCOPE)
endfunction()

# The Kokkos names of this build's processor and GPUs.
function(_weft_name_architectures result)
  _weft_chosen_architectures(_weft_kokkos_cpus names flags)
  if(Weft_ARCH_NATIVE)
    set(names NATIVE)
  endif()
  _weft_chosen_architectures(_weft_kokkos_amd_gpus asked values)
  if(Weft_ENABLE_UNIFIED_MEMORY)
    list(APPEND asked AMD_GFX942_APU)
  endif()
  foreach(architecture IN LISTS Weft_GPU_ARCHITECTURES)
    string(REGEX REPLACE ":.*|^([0-9]+)[af]$" "\\1" architecture "${architecture}")
    set(entries ${_weft_kokkos_nvidia_gpus} ${_weft_kokkos_amd_gpus})
    list(FILTER entries INCLUDE REGEX "=${architecture}$")
    list(TRANSFORM entries REPLACE "=.*" "")
    list(SUBLIST entries 0 1 usual)
    list(APPEND names ${usual})
    foreach(name IN LISTS asked)
      if(name IN_LIST entries)
        list(APPEND names ${name})
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES names)
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# The Kokkos names of the vector instructions that the processor's flags allow.
function(_weft_name_vector_instructions result)
  set(${result} "" PARENT_SCOPE)
  if(NOT Weft_CPU_FLAGS)
    return()
  endif()
  separate_arguments(arguments NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" ${arguments} ${Weft_CPU_FLAGS} -dM -E -x c++ - INPUT_FILE /dev/null
                  OUTPUT_VARIABLE macros ERROR_QUIET)
  foreach(entry IN ITEMS AVX512XEON=__AVX512VL__ AVX2=__AVX2__ AVX=__AVX__ ARM_NEON=__ARM_NEON)
    string(REPLACE = ";" entry ${entry})
    list(POP_FRONT entry name macro)
    if(macros MATCHES "#define ${macro} ")
      set(${result} ${name} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()
