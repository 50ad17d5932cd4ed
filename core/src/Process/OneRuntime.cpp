#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <weft/Base/Message.hpp>
#include <weft/Process/OneRuntime.hpp>
#include <weft/Utility/Diagnostics.hpp>
#include <weft/Utility/Elf.hpp>

// Each copy has its own. The others find it through an ELF note, which no linker option hides. The note's form is
// shared by all releases: its name is "Weft", its type 1, and it holds the distance to this flag.
extern "C" {
[[gnu::visibility("hidden"), gnu::used]] constinit std::atomic<bool> weft_impl_copy_is_running = false;
}
asm(R"(.pushsection .note.weft, "a", %note
       .balign 4
       .long 5, 4, 1
       .asciz "Weft"
       .balign 4
       .long weft_impl_copy_is_running - .
       .popsection)");

namespace weft::impl {

// The dynamic linker binds these two as it does the rest of the library's variables and functions.
struct CopyOfLibrary {
  const char* build;
  const void* flag;
};
extern const CopyOfLibrary* copy_with_the_variables;
[[gnu::noinline]] const CopyOfLibrary* copy_with_the_functions();

namespace {

constexpr const char* sharing_advice =
    "Build one Weft with -DBUILD_SHARED_LIBS=ON and link them all to that, so that they share it";

constexpr CopyOfLibrary own_copy{WEFT_IMPL_BUILD_NAME, &weft_impl_copy_is_running};

std::string file_holding(const void* address) {
  Dl_info found;
  return dladdr(address, &found) != 0 ? quote(found.dli_fname) : "the program";
}

const std::atomic<bool>* flag_in_notes(std::string_view notes, std::uint64_t alignment) {
  const auto note = find_elf_note(notes, alignment, "Weft", 1);
  if (!note) return nullptr;
  std::int32_t distance = 0;
  note->copy(reinterpret_cast<char*>(&distance), sizeof distance);
  return reinterpret_cast<const std::atomic<bool>*>(note->data() + distance);
}

// Its flag, or null.
const void* other_running_copy() {
  const void* running = nullptr;
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t, void* result) {
        for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
          if (segment.p_type != PT_NOTE) continue;
          // NOLINTNEXTLINE(performance-no-int-to-ptr)
          const auto* const notes = reinterpret_cast<const char*>(module->dlpi_addr + segment.p_vaddr);
          const auto* const flag = flag_in_notes({notes, segment.p_memsz}, segment.p_align);
          if (flag != nullptr && flag != own_copy.flag && *flag) *static_cast<const void**>(result) = flag;
        }
        return 0;
      },
      static_cast<void*>(&running));
  return running;
}

bool check_binding() {
  const CopyOfLibrary& bound = *copy_with_the_variables;
  const bool is_same_build = std::strcmp(bound.build, own_copy.build) == 0;
  if (is_same_build && &bound == copy_with_the_functions()) return true;
  abort_on_host(concatenate("weft: ", file_holding(own_copy.flag), " and ", file_holding(bound.flag),
                            " each hold a copy of Weft, ",
                            is_same_build ? "and are linked to share its variables but not its functions"
                                          : concatenate("of different builds: ", own_copy.build, ", and ", bound.build),
                            ". ", sharing_advice)
                    .c_str());
}

[[maybe_unused]] const bool is_bound_whole = check_binding();

}  // namespace

constinit const CopyOfLibrary* copy_with_the_variables = &own_copy;
const CopyOfLibrary* copy_with_the_functions() { return &own_copy; }

void refuse_beside_another_copy() {
  if (const void* const other = other_running_copy())
    fail(file_holding(own_copy.flag), " has a copy of Weft of its own, and that of ", file_holding(other),
         " is running. ", sharing_advice);
}

void claim_process() {
  // The flag comes first, so that two which start at once cannot both miss the other.
  weft_impl_copy_is_running = true;
  refuse_beside_another_copy();
  if (Dl_info own;
      dladdr(own_copy.flag, &own) != 0 && dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == nullptr)
    dlerror();  // it is the program itself
}

void release_process() noexcept { weft_impl_copy_is_running = false; }

}  // namespace weft::impl
