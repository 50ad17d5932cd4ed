// Symmetric Views, and one-sided operations from the host.
#include <cstdint>
#include <sstream>

#include "DistributedSupport.hpp"

namespace weft::test {

template <class Space>
using Ints = View<int*, Space>;

WEFT_JOB_TEST(OneSided, PutsAndGetsEverySize) {
  constexpr int most = 150'001;  // several of the proxy's pieces
  const dist::Context context = dist::create_context(dist::world());
  const auto inbox = dist::symmetric_view<Ints<Space>>("inbox", most + 1);
  const std::vector<int> values = marks(dist::my_pe(), most);
  const Ints<Space> in_space = to_view<Space>(values), fetched("fetched", most);
  bool is_in_space = false;
  for (const int count : {0, 1, 2, 3, 1000, most}) {
    const auto part = pair(0, count);
    is_in_space = !is_in_space;
    if (is_in_space) context.put_nbi(subview(inbox, part), subview(in_space, part), next_pe());
    else context.put(inbox.data(), values.data(), count, next_pe());
    context.quiet();
    std::vector<int> back(count + 1, -1), expected(values.begin(), values.begin() + count);
    expected.push_back(0);
    context.get(back.data(), inbox.data(), count + 1, next_pe());
    EXPECT_TRUE(back == expected) << count;
  }
  context.get_nbi(fetched, subview(inbox, pair(0, most)), next_pe());
  dist::destroy(context);
  EXPECT_TRUE(to_vector(fetched) == values);
  meet_all<Space>();
  EXPECT_TRUE(to_vector(subview(inbox, pair(0, most))) == marks(previous_pe(), most));
}

// More than the proxy lets be under way or wait, on two contexts by turns.
WEFT_JOB_TEST(OneSided, QuietCompletesAFloodOfPuts) {
  constexpr int count = 1500;
  const dist::Context contexts[] = {dist::create_context(dist::world()), dist::create_context(dist::world())};
  const auto inbox = dist::symmetric_view<Ints<Space>>("inbox", count);
  const std::vector<int> values = marks(dist::my_pe(), count);
  for (int i = 0; i < count; ++i) contexts[i % 2].put_nbi(inbox.data() + i, &values[i], 1, next_pe());
  for (const dist::Context& context : contexts) context.quiet();
  // Unlike Weft's barrier, this completes nothing.
  MPI_Barrier(MPI_COMM_WORLD);
  // ThreadSanitizer cannot see an order that passes through another process. This shows it one with the proxy.
  contexts[0].quiet();
  EXPECT_TRUE(to_vector(inbox) == marks(previous_pe(), count));
}

WEFT_JOB_TEST(OneSided, MatchesElementsOfAnyLayoutByIndex) {
  const dist::Context context = dist::default_context();
  const auto remote = dist::symmetric_view<View<int**, LayoutRight, Space>>("remote", 3, 5);
  std::vector<int> values = marks(dist::my_pe(), 6), back(6);
  using Columns = View<int**, LayoutLeft, HostSpace>;
  context.put(subview(remote, ALL, pair(1, 3)), Columns(values.data(), 3, 2), next_pe());
  meet_all<Space>();
  const auto at = [](int index) { return mark(previous_pe(), index); };
  EXPECT_EQ(to_vector(Ints<Space>(remote.data(), 15)),
            (std::vector{0, at(0), at(3), 0, 0, 0, at(1), at(4), 0, 0, 0, at(2), at(5), 0, 0}));
  context.get(Columns(back.data(), 3, 2), subview(remote, ALL, pair(1, 3)), next_pe());
  EXPECT_EQ(back, values);
}

WEFT_JOB_TEST(OneSided, EachAtomicReturnsTheOldValue) {
  const dist::Context context = dist::default_context();
  const int pe = next_pe();
  const auto words = dist::symmetric_view<Ints<Space>>("words", 2);
  const auto wide = dist::symmetric_view<View<std::uint64_t, Space>>("wide");
  const auto real = dist::symmetric_view<View<float, Space>>("real");
  context.atomic_store(words.data(), -4, pe);
  context.fence();
  context.atomic_add(wide.data(), std::uint64_t{3} << 40, pe);
  context.fence();
  EXPECT_EQ((std::vector{context.atomic_fetch_add(words.data(), 16, pe), context.atomic_fetch_and(words.data(), 6, pe),
                         context.atomic_fetch_or(words.data(), 5, pe), context.atomic_fetch_xor(words.data(), 3, pe),
                         context.atomic_compare_exchange(words.data(), 7, 100, pe),
                         context.atomic_compare_exchange(words.data(), 6, -9, pe),
                         context.atomic_exchange(words.data(), 1, pe), context.atomic_load(words.data(), pe),
                         context.atomic_load(words.data() + 1, pe)}),
            (std::vector{-4, 12, 4, 5, 6, 6, -9, 1, 0}));
  context.atomic_or(words.data(), 0b1110, pe);
  context.fence();
  context.atomic_and(words.data(), 0b1011, pe);
  context.fence();
  context.atomic_xor(words.data(), 0b0110, pe);
  context.fence();
  EXPECT_EQ(context.atomic_load(words.data(), pe), 0b1101);
  EXPECT_EQ(context.atomic_load(wide.data(), pe), std::uint64_t{3} << 40);
  EXPECT_EQ(context.atomic_fetch_add(real.data(), 1.5F, pe), 0);
  EXPECT_EQ(context.atomic_load(real.data(), pe), 1.5);
}

WEFT_JOB_TEST(OneSided, SignalFollowsItsData) {
  using dist::Compare;
  constexpr int count = 100'000;
  const dist::Context context = dist::default_context();
  const auto inbox = dist::symmetric_view<Ints<Space>>("inbox", count);
  const auto signal = dist::symmetric_view<View<std::uint64_t, Space>>("signal");
  const std::vector<int> values = marks(dist::my_pe(), count);
  context.put_signal_nbi(inbox.data(), values.data(), count, dist::Signal::set(signal.data(), 7), next_pe());
  EXPECT_EQ(context.wait_until(signal.data(), Compare::not_equal, 0), 7U);
  EXPECT_TRUE(to_vector(inbox) == marks(previous_pe(), count));
  context.quiet();

  std::string outcomes;
  for (const Compare compare : {Compare::equal, Compare::not_equal, Compare::greater, Compare::greater_equal,
                                Compare::less, Compare::less_equal})
    for (const int value : {6, 7, 8}) outcomes += context.test(signal.data(), compare, value) ? 'y' : '.';
  EXPECT_EQ(outcomes, ".y.y.yy..yy...y.yy");
}

WEFT_JOB_TEST(OneSided, MapsTheNodeUnlessTheProxyIsForced) {
  const auto word = dist::symmetric_view<View<int, Space>>("word");
  const bool is_forced = impl::running_settings().get_force_proxy();
  const dist::Context context = dist::default_context();
  EXPECT_EQ(context.address_on(word.data(), dist::my_pe()), word.data());
  for (int pe = 0; pe < dist::n_pes(); ++pe) {
    const bool may_be_mapped = pe == dist::my_pe() || (!is_forced && dist::world().translate(pe, dist::node()) >= 0);
    const bool is_mapped = context.address_on(word.data(), pe) != nullptr;
    // Not every link between two real GPUs carries atomics.
#ifdef WEFT_ENABLE_SIM
    const bool must_be_mapped = may_be_mapped;
#else
    const bool must_be_mapped = may_be_mapped && !Space::impl_is_gpu;
#endif
    EXPECT_TRUE(is_mapped ? may_be_mapped : !must_be_mapped) << pe;
  }
}

WEFT_JOB_TEST(OneSided, RefusesBadOperands) {
  const dist::Context context = dist::default_context();
  const auto heap = dist::symmetric_view<Ints<Space>>("heap", 4);
  const Ints<Space> plain("plain", 3);
  int value = 0;
  EXPECT_ERROR(context.put_value(heap.data(), 1, dist::n_pes()), "put was given PE " + std::to_string(dist::n_pes()));
  EXPECT_ERROR(context.get_value(heap.data(), -1), "get was given PE -1");
  EXPECT_ERROR(context.atomic_add(heap.data(), 1, 99), "PE 99");
  EXPECT_ERROR(context.put_value(plain.data(), 1, 0), "not in a symmetric heap");
  EXPECT_ERROR(context.wait_until(&value, dist::Compare::equal, 1), "not in a symmetric heap");
  EXPECT_ERROR(context.get(&value, heap.data(), SIZE_MAX / 2, 0), "not in a symmetric heap");
  EXPECT_ERROR(context.put(heap.data(), static_cast<int*>(nullptr), 1, next_pe()), "source of a put is null");
  EXPECT_ERROR(context.put(heap, plain, 0), "equal extents", "(4)", "(3)");
  EXPECT_ERROR(context.atomic_load(reinterpret_cast<long*>(heap.data() + 1), 0), "not aligned");
  // A signal that cannot be given is found before any data moves.
  std::uint64_t unshared = 0;
  value = 5;
  EXPECT_ERROR(context.put_signal(heap.data(), &value, 1, dist::Signal::set(&unshared, 1), next_pe()),
               "symmetric heap");
  meet_all<Space>();
  EXPECT_EQ(to_vector(heap), std::vector(4, 0));
}

WEFT_JOB_TEST(SymmetricView, RoomIsReusedOnceAllPEsHaveDroppedIt) {
  const std::size_t over_half = impl::running_settings().get_symmetric_heap_size() / sizeof(int) / 2 + 100'000;
  ASSERT_TRUE(impl::running_settings().has_symmetric_heap_size());
  auto first = dist::symmetric_view<Ints<Space>>("first", over_half);
  int* const place = first.data();
  EXPECT_EQ(first.label(), "first");
  dist::default_context().put_value(place + 5, 1, next_pe());
  if (dist::my_pe() != last_pe()) first = {};
  EXPECT_THROW(static_cast<void>(dist::symmetric_view<Ints<Space>>("second", over_half)), OutOfMemory);
  EXPECT_ERROR(static_cast<void>(dist::symmetric_view<Ints<Space>>("second", over_half)), "\"second\"", "no room",
               "symmetric_heap_size");
  first = {};
  const auto third = dist::symmetric_view<Ints<Space>>("third", over_half);
  EXPECT_EQ(third.data(), place);
  EXPECT_EQ(dist::default_context().get_value(place + 5, next_pe()), 0);
}

WEFT_JOB_TEST(SymmetricView, OnePEsMistakeIsAnErrorOnAll) {
  const bool is_last = dist::my_pe() == last_pe();
  const std::string last = "PE " + std::to_string(last_pe());
  EXPECT_ERROR(static_cast<void>(dist::symmetric_view<Ints<Space>>("negative", is_last ? -3 : 3)), "\"negative\"",
               last);
  if (dist::n_pes() > 1) {
    EXPECT_ERROR(static_cast<void>(dist::symmetric_view<Ints<Space>>("uneven", is_last ? 11 : 10)), "\"uneven\"",
                 "(10)", "(11)", last);
  }
  const auto empty = dist::symmetric_view<Ints<Space>>("empty", 0);
  const auto after = dist::symmetric_view<Ints<Space>>("after", 1);
  EXPECT_NE(empty.data(), after.data());
  dist::default_context().put_value(after.data(), dist::my_pe(), next_pe());
  meet_all<Space>();
  EXPECT_EQ(to_vector(after), std::vector{previous_pe()});
}

WEFT_DEFAULT_JOB_TEST(Statistics, DumpsAndResets) {
  const auto heap = dist::symmetric_view<Ints<Space>>("heap", 10);
  const std::vector<int> values(10);
  dist::reset_statistics();
  for (int k = 0; k < 3; ++k) dist::default_context().put(heap.data(), values.data(), 10, dist::my_pe());
  dist::broadcast(Space(), dist::world(), heap, 0);
  std::ostringstream dump;
  dist::dump_statistics(dump);
  std::istringstream table(dump.str());
  std::string words;
  for (std::string word; table >> word;) words += word + ' ';
  EXPECT_EQ(words, "PE " + std::to_string(dist::my_pe()) +
                       " host calls host bytes device calls device bytes put 3 120 0 0 broadcast 1 40 0 0 ");
  dist::reset_statistics();
  EXPECT_EQ(dist::statistics().host[dist::Operation::put].calls, 0U);
}

}  // namespace weft::test
