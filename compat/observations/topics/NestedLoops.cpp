// Loops, reductions and scans inside a team.
#include "../Observe.hpp"

namespace observations::nested_loops {

using Kokkos::PerThread, Kokkos::Rank, Kokkos::TeamPolicy;
using Team = TeamPolicy<>::member_type;
using Ints = Kokkos::View<int*>;

// The last thread of one team, of up to three, writes down what it has.
struct Record {
  Ints values;

  explicit Record(int size) : values("values", size) {}
  KOKKOS_FUNCTION void note(const Team& team, int place, int value) const {
    if (team.team_rank() == team.team_size() - 1) Kokkos::single(PerThread(team), [&] { values(place) = value; });
  }
};

TeamPolicy<> one_team() { return {1, Kokkos::min(3, Kokkos::DefaultExecutionSpace().concurrency()), 2}; }

struct Threads {
  KOKKOS_FUNCTION static auto range(const Team& team, int begin, int end) {
    return Kokkos::TeamThreadRange(team, begin, end);
  }
};
struct Lanes {
  KOKKOS_FUNCTION static auto range(const Team& team, int begin, int end) {
    return Kokkos::ThreadVectorRange(team, begin, end);
  }
};
struct Both {
  KOKKOS_FUNCTION static auto range(const Team& team, int begin, int end) {
    return Kokkos::TeamVectorRange(team, begin, end);
  }
};

template <class Level>
void see_loop(const char* what, int begin, int end) {
  const Ints at("at", 8);
  Kokkos::parallel_for(
      one_team(), KOKKOS_LAMBDA(const Team& team) {
        Kokkos::parallel_for(Level::range(team, begin, end), [&](int i) { Kokkos::atomic_or(&at(i + 2), 1); });
      });
  see(what, begin, end, elements(at));
}

OBSERVE(Loops) {
  for (const auto& [begin, end] : {std::pair(0, 5), {-2, 1}, {3, 4}, {3, 3}, {4, 1}}) {
    see_loop<Threads>("threads", begin, end);
    see_loop<Lanes>("lanes", begin, end);
    see_loop<Both>("both", begin, end);
  }
}

template <class Level>
void see_reductions(const char* what, int begin, int end) {
  const Record record(4);
  Kokkos::parallel_for(
      one_team(), KOKKOS_LAMBDA(const Team& team) {
        int sum = 1000;
        Kokkos::parallel_reduce(Level::range(team, begin, end), [](int i, int& partial) { partial += i; }, sum);
        record.note(team, 0, sum);
        int least = -1000;
        Kokkos::parallel_reduce(
            Level::range(team, begin, end), [](int i, int& partial) { partial = Kokkos::min(partial, 9 - i); },
            Kokkos::Min<int>(least));
        record.note(team, 1, least);
        Kokkos::ValLocScalar<int, int> best{1000, 1000};
        Kokkos::parallel_reduce(
            Level::range(team, begin, end),
            [](int i, Kokkos::ValLocScalar<int, int>& partial) {
              if (i * (6 - i) > partial.val) partial = {i * (6 - i), i};
            },
            Kokkos::MaxLoc<int, int>(best));
        record.note(team, 2, best.val);
        record.note(team, 3, best.loc);
      });
  see(what, begin, end, elements(record.values));
}

OBSERVE(Reductions) {
  for (const auto& [begin, end] : {std::pair(1, 8), {2, 3}, {3, 3}}) {
    see_reductions<Threads>("threads", begin, end);
    see_reductions<Lanes>("lanes", begin, end);
    see_reductions<Both>("both", begin, end);
  }
}

OBSERVE(SeveralResults) {
  const Record record(2);
  Kokkos::parallel_for(
      one_team(), KOKKOS_LAMBDA(const Team& team) {
        int sum = 1000;
        int most = 1000;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, 7),
            [](int i, int& partial, int& greatest) {
              partial += i;
              greatest = Kokkos::max(greatest, i);
            },
            sum, Kokkos::Max<int>(most));
        record.note(team, 0, sum);
        record.note(team, 1, most);
      });
  SEE(elements(record.values));
}

struct Greatest {
  KOKKOS_FUNCTION void operator()(int i, int& most) const { join(most, -5 - i); }
  KOKKOS_FUNCTION void init(int& most) const { most = -1000; }
  KOKKOS_FUNCTION void join(int& into, const int& from) const { into = from > into ? from : into; }
  KOKKOS_FUNCTION void final(int& most) const { most *= 2; }
};

OBSERVE(ReducingFunctor) {
  const Record record(3);
  Kokkos::parallel_for(
      one_team(), KOKKOS_LAMBDA(const Team& team) {
        int most = 7;
        Kokkos::parallel_reduce(Threads::range(team, 0, 6), Greatest(), most);
        record.note(team, 0, most);
        Kokkos::parallel_reduce(Lanes::range(team, 0, 6), Greatest(), most);
        record.note(team, 1, most);
        Kokkos::parallel_reduce(Both::range(team, 0, 6), Greatest(), most);
        record.note(team, 2, most);
      });
  SEE(elements(record.values));
}

// Places 0 to 5 get the prefixes, and 6 the total.
template <class Level>
void see_scan(const char* what, int begin, int end) {
  const Record record(7);
  Kokkos::parallel_for(
      one_team(), KOKKOS_LAMBDA(const Team& team) {
        int total = 1000;
        Kokkos::parallel_scan(
            Level::range(team, begin, end),
            [&](int i, int& partial, bool is_final) {
              if (is_final) Kokkos::atomic_store(&record.values(i), partial);
              partial += i + 1;
            },
            total);
        record.note(team, 6, total);
      });
  see(what, begin, end, elements(record.values));
}

OBSERVE(Scans) {
  for (const auto& [begin, end] : {std::pair(0, 6), {2, 5}, {4, 5}, {3, 3}}) {
    see_scan<Threads>("threads", begin, end);
    see_scan<Lanes>("lanes", begin, end);
  }
}

OBSERVE(ScanWithoutATotal) {
  const Ints after("after", 5);
  Kokkos::parallel_for(
      one_team(), KOKKOS_LAMBDA(const Team& team) {
        Kokkos::parallel_scan(Kokkos::TeamThreadRange(team, 5), [&](int i, int& partial, bool is_final) {
          partial += i;
          if (is_final) Kokkos::atomic_store(&after(i), partial);
        });
      });
  SEE(elements(after));
}

OBSERVE_DIFFERENCE(ScanWithAReducer, "Kokkos' own faults") {
  const Record record(5);
  Kokkos::parallel_for(
      one_team(), KOKKOS_LAMBDA(const Team& team) {
        int product = 1000;
        Kokkos::parallel_scan(
            Kokkos::ThreadVectorRange(team, 4),
            [&](int i, int& partial, bool is_final) {
              if (is_final) Kokkos::atomic_store(&record.values(i), partial);
              partial *= i + 2;
            },
            Kokkos::Prod<int>(product));
        record.note(team, 4, product);
      });
  SEE(elements(record.values));
}

OBSERVE(Boxes) {
  const Ints at("at", 12);
  Kokkos::parallel_for(
      one_team(), KOKKOS_LAMBDA(const Team& team) {
        Kokkos::parallel_for(Kokkos::TeamVectorMDRange<Rank<2>, Team>(team, 2, 3),
                             [&](int i, int j) { Kokkos::atomic_add(&at(4 * i + j), 1); });
        Kokkos::parallel_for(
            Kokkos::TeamThreadMDRange<Rank<2, Kokkos::Iterate::Left>, Team>(team, 3, 1), [&](int i, int j) {
              Kokkos::parallel_for(Kokkos::ThreadVectorMDRange<Rank<2>, Team>(team, 2, 1),
                                   [&](int k, int l) { Kokkos::atomic_add(&at(4 * i + j + k + l), 10); });
            });
        Kokkos::parallel_for(Kokkos::TeamVectorMDRange<Rank<2>, Team>(team, 2, 0),
                             [&](int, int) { Kokkos::atomic_add(&at(11), 1); });
      });
  SEE(elements(at));
}

OBSERVE(BoxReductions) {
  for (const int rows : {3, 0}) {
    const Record record(3);
    Kokkos::parallel_for(
        one_team(), KOKKOS_LAMBDA(const Team& team) {
          const auto add = [](int i, int j, int& partial) { partial += 10 * i + j; };
          int sum = 1000;
          Kokkos::parallel_reduce(Kokkos::TeamThreadMDRange<Rank<2>, Team>(team, rows, 4), add, sum);
          record.note(team, 0, sum);
          sum = 1000;
          Kokkos::parallel_reduce(Kokkos::ThreadVectorMDRange<Rank<2>, Team>(team, rows, 4), add, sum);
          record.note(team, 1, sum);
          sum = 1000;
          Kokkos::parallel_reduce(Kokkos::TeamVectorMDRange<Rank<2>, Team>(team, rows, 4), add, sum);
          record.note(team, 2, sum);
        });
    SEE(rows, elements(record.values));
  }
}

OBSERVE(BoundsOfOtherTypes) {
  const Record record(2);
  Kokkos::parallel_for(
      one_team(), KOKKOS_LAMBDA(const Team& team) {
        int sum = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, 1, std::size_t{5}), [](int i, int& partial) { partial += i; }, sum);
        record.note(team, 0, sum);
        const long far = 1L << 40;
        Kokkos::parallel_reduce(
            Kokkos::ThreadVectorRange(team, far, far + 4),
            [&](long i, int& partial) { partial += static_cast<int>(i - far); }, sum);
        record.note(team, 1, sum);
      });
  SEE(elements(record.values));
}

}  // namespace observations::nested_loops
