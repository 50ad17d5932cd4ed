#include <weft/Atomics/OrdinaryMemory.hpp>
#include <weft/Base/Integer.hpp>
#include <weft/Gpu/Driver/OrdinaryPages.hpp>

namespace weft::impl {

OrdinaryPages::OrdinaryPages(Driver& driver, DriverStream stream, std::uint32_t* table)
    : driver_(driver), stream_(stream), table_(table), words_(OrdinaryPage::table_words) {
  write_words(0, words_.size());
  driver_.wait(stream_);
}

void OrdinaryPages::add(const void* block, std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  bytes_of_block_[block] = bytes;
  mark(block, bytes, true);
}

void OrdinaryPages::remove(const void* block) {
  {
    const std::lock_guard lock(mutex_);
    const auto entry = bytes_of_block_.extract(block);
    if (!entry) return;
    mark(block, entry.mapped(), false);
  }
  driver_.wait(stream_);
}

// A page is all of one kind, so those that the block only touches count too.
void OrdinaryPages::mark(const void* block, std::size_t bytes, bool is_ordinary) {
  const auto address = reinterpret_cast<std::uintptr_t>(block);
  const std::uintptr_t end = divide_up<std::uintptr_t>(address + bytes, OrdinaryPage::bytes);
  OrdinaryPage page{address / OrdinaryPage::bytes};
  for (std::size_t first_unwritten = page.word(); page.number < end;) {
    const std::size_t place = page.word();
    std::uint32_t& word = words_[place];
    const auto window = static_cast<std::uint32_t>(page.window() << OrdinaryPage::per_word);
    std::uint32_t bits = 0;
    for (; page.number < end && page.word() == place; ++page.number) bits |= page.bit();

    if ((word & OrdinaryPage::page_bits) == 0) word = window;
    if ((word & ~OrdinaryPage::page_bits) == window) word = is_ordinary ? word | bits : word & ~bits;
    if (page.number == end || page.word() == 0) {
      write_words(first_unwritten, place + 1);
      first_unwritten = 0;
    }
  }
}

// A block's words are equal, but for its first and its last.
void OrdinaryPages::write_words(std::size_t first, std::size_t end) {
  for (std::size_t next = first; first < end; first = next) {
    while (next < end && words_[next] == words_[first]) ++next;
    driver_.fill(stream_, table_ + first, words_[first], sizeof *table_, next - first);
  }
}

}  // namespace weft::impl
