find_package(benchmark CONFIG REQUIRED)

add_executable(weft_benchmarks Benchmarks.cpp)
target_link_libraries(weft_benchmarks PRIVATE Weft::weft benchmark::benchmark)
weft_add_warnings(weft_benchmarks)
