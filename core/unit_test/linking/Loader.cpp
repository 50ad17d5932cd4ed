// Takes its steps from the command line: "local:PATH" and "global:PATH" load a library, "N:FUNCTION" calls a function
// of the Nth, and "N:close" unloads it.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  std::vector<void*> libraries;
  static void* shared = nullptr;
  for (const std::string& step : std::vector<std::string>(argv + 1, argv + argc)) {
    const std::string first = step.substr(0, step.find(':')), second = step.substr(first.size() + 1);
    if (first == "local" || first == "global") {
      libraries.push_back(dlopen(second.c_str(), RTLD_NOW | (first == "local" ? RTLD_LOCAL : RTLD_GLOBAL)));
      if (libraries.back() != nullptr) continue;
      std::puts(dlerror());
      return EXIT_FAILURE;
    }
    void* const library = libraries.at(std::stoul(first));
    if (second == "close") dlclose(library);
    else reinterpret_cast<void (*)(void**)>(dlsym(library, second.c_str()))(&shared);
  }
}
