// A shared library that uses Weft, as a Python module would.
#include <cstdio>
#include <weft/Core.hpp>

namespace {

template <class Step>
void try_to(const Step& step) {
  try {
    step();
  } catch (const weft::Error& error) {
    std::printf("%s\n", error.what());
  }
  std::fflush(stdout);
}

void write_sevens(const weft::View<int*>& values) {
  weft::parallel_for(values.size(), WEFT_LAMBDA(int i) { values(i) = 7; });
}

}  // namespace

extern "C" {

void start(void** /*shared*/) {
  try_to([] {
    if (!weft::is_initialized()) weft::initialize();
    std::puts("started");
  });
}

void produce(void** shared) {
  try_to([&] {
    auto* const values = new weft::View<int*>("values", 1000);
    write_sevens(*values);
    *shared = values;
  });
}

void consume(void** shared) {
  try_to([&] {
    weft::fence();
    auto* const values = static_cast<weft::View<int*>*>(*shared);
    std::printf("read %d\n", weft::create_mirror_view_and_copy(weft::HostSpace(), *values)(5));
    delete values;
  });
}

void stop(void** /*shared*/) {
  if (weft::is_initialized()) weft::finalize();
}
}
