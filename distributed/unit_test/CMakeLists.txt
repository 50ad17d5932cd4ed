# Only one file has kernels. The others do not need the device compiler, which is several times slower.
add_library(weft_distributed_host_tests OBJECT CollectiveTest.cpp HaloTest.cpp JobTest.cpp OneSidedTest.cpp)
set_target_properties(weft_distributed_host_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_features(weft_distributed_host_tests PRIVATE cxx_std_20)
target_include_directories(weft_distributed_host_tests PRIVATE
                           $<TARGET_PROPERTY:weft_test_support,INTERFACE_INCLUDE_DIRECTORIES>)
# What they test is in the library, so optimising them would only lengthen the build.
target_compile_options(weft_distributed_host_tests PRIVATE $<TARGET_PROPERTY:weft,INTERFACE_COMPILE_OPTIONS> -O0)
target_link_libraries(weft_distributed_host_tests PRIVATE Weft::dependencies Weft::distributed_dependencies GTest::gtest)
weft_add_warnings(weft_distributed_host_tests)

add_executable(weft_distributed_tests KernelTest.cpp $<TARGET_OBJECTS:weft_distributed_host_tests>)
target_link_libraries(weft_distributed_tests PRIVATE Weft::distributed weft_test_support)
weft_add_warnings(weft_distributed_tests)

# Open MPI is kept on this machine, and allowed more ranks than cores. Other MPIs ignore these.
set(environment
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_odls_base_sigkill_timeout=0
    OMPI_MCA_pml=ob1 OMPI_MCA_osc=sm OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_btl_tcp_if_include=lo
    OMP_WAIT_POLICY=passive WEFT_NUM_THREADS=2 WEFT_SYMMETRIC_HEAP_SIZE=4M
    # Open MPI leaks thousands of blocks, from libraries that it has unloaded by the end.
    LSAN_OPTIONS=detect_leaks=0
    # NCCL does not check the sizes of messages, which one test needs.
    WEFT_USE_NCCL=off)
set(shared_memory OMPI_MCA_btl=self,vader)
set(tcp OMPI_MCA_btl=self,tcp)
set(launch "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_PREFLAGS} ${MPIEXEC_NUMPROC_FLAG})
set(tests $<TARGET_FILE:weft_distributed_tests> --gtest_color=no)

# `settings` is a list of environment variables. Further arguments are the command.
function(weft_add_job_test name settings)
  add_test(NAME Distributed.${name} COMMAND ${ARGN})
  set_tests_properties(Distributed.${name} PROPERTIES TIMEOUT 600 PROCESSORS 2 ENVIRONMENT "${environment};${settings}"
                                                      SKIP_REGULAR_EXPRESSION "there is no ([A-Za-z]+ )?device")
endfunction()

# Runs the tests that share one job.
function(weft_add_suite name pes)
  weft_add_job_test(${name}.${pes} "${ARGN}" ${launch} ${pes} ${tests} "--gtest_filter=-Alone.*:Fatal*")
endfunction()

foreach(pes 1 2 4)
  weft_add_suite(SharedMemory ${pes} ${shared_memory})
  weft_add_suite(ProxyOverTcp ${pes} ${tcp} WEFT_FORCE_PROXY=on)
endforeach()
weft_add_suite(TwoNodesOverTcp 4 ${tcp} WEFT_PES_PER_NODE=2 WEFT_SIM_LANES=64)
weft_add_suite(ProxyUnchecked 3 ${shared_memory} WEFT_FORCE_PROXY=on WEFT_CHECK_COLLECTIVES=off)
if(Weft_ENABLE_SIM)
  # Any MPI can reach Sim's memory.
  weft_add_suite(GpuAwareMpi 2 ${shared_memory} WEFT_GPU_AWARE_MPI=on)
endif()
if(Weft_ENABLE_NCCL)
  foreach(pes 1 2)
    weft_add_job_test(Nccl.${pes} "${shared_memory};WEFT_USE_NCCL=on;NCCL_SOCKET_IFNAME=lo" ${launch} ${pes} ${tests}
                      "--gtest_filter=Collective.*:Group.*:Halo.*:-*.SendsMatchInOrder*")
  endforeach()
endif()

weft_add_job_test(WithoutALauncher ${shared_memory} ${tests} --gtest_filter=Alone.WithoutALauncher)
weft_add_job_test(OnTheProgramsCommunicator ${shared_memory} ${launch} 4 ${tests}
                  --gtest_filter=Alone.OnTheProgramsCommunicator)
foreach(name ProxyNeedsThreadsButCollectivesDoNot SettingsMustBeTheSameOnAllPEs HeapIsLargerThanTheMemory
             AnErrorOnAllPEsEndsTheJobInOrder)
  weft_add_job_test(${name} ${shared_memory} ${launch} 2 ${tests} --gtest_filter=Alone.${name})
endforeach()

function(weft_add_fatal_test name status pattern)
  weft_add_job_test(${name} ${shared_memory} "${CMAKE_CURRENT_SOURCE_DIR}/expect_exit" ${status} "${pattern}" ${launch} 2
                    ${tests} --gtest_filter=${name})
  set_tests_properties(Distributed.${name} PROPERTIES PROCESSORS 1)  # it mostly sleeps
endfunction()
weft_add_fatal_test(Fatal.PEIsKilled failure "signal:? 9\\b")  # the launcher says so
weft_add_fatal_test(Fatal.HeapIsLargerThanSharedMemory failure "lower symmetric_heap_size")
weft_add_fatal_test(Fatal.GlobalExit 7 "this PE gives up")
foreach(name Fatal.PEThrows Fatal.PEThrowsThroughWeftsGuard Fatal.PEThrowsThroughAStartedGroup
             Fatal.PEThrowsAfterARefusedFinalize Fatal.StuckPEThrowsThroughWeftsGuard FatalKernel.WaitsForAPEThatThrows)
  weft_add_fatal_test(${name} failure "this PE has failed")
endforeach()
# Open MPI's launcher would fail the job whatever the PE's own status.
weft_add_job_test(Fatal.StuckPEThrowsWithoutALauncher ${shared_memory} "${CMAKE_CURRENT_SOURCE_DIR}/expect_exit" failure
                  "this PE has failed" ${tests} --gtest_filter=Fatal.StuckPEThrowsThroughWeftsGuard)
weft_add_fatal_test(FatalKernel.NamesNoPE failure "put was given PE 2")
weft_add_fatal_test(FatalKernel.LeavesTheHeap failure "are not in .* symmetric heap")

weft_add_job_test(HeatIsBitIdentical ${shared_memory} "${CMAKE_CURRENT_SOURCE_DIR}/same_checksums" ${launch} PES
                  $<TARGET_FILE:distributed_heat> 13)
