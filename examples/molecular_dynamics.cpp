// Lennard-Jones atoms in a periodic box, moved by velocity Verlet. Each step sorts them into cells no smaller than the
// cutoff, so an atom meets only those of 27 cells. A crystal melts, and the total energy stays the same.
#include <cstdio>
#include <weft/Algorithms/BinSort.hpp>
#include <weft/Algorithms/Random.hpp>
#include <weft/Core.hpp>

#include "Example.hpp"

using Vectors = weft::View<double* [3]>;

constexpr double density = 0.8442;
constexpr double start_temperature = 1.44;
constexpr double cutoff = 2.5;
constexpr double time_step = 0.002;

struct Atoms {
  double box;
  Vectors position, velocity, force;

  int count() const { return position.extent_int(0); }
};

// A face-centred cubic lattice. The velocities are the same on every back end.
Atoms make_crystal(int side) {
  const int count = 4 * side * side * side;
  const double spacing = weft::cbrt(4 / density);
  const Atoms atoms{side * spacing, Vectors("position", count), Vectors("velocity", count), Vectors("force", count)};
  weft::parallel_for(
      "crystal", count, WEFT_LAMBDA(int i) {
        weft::Random_Philox random(2026, i);
        for (int d = 0, cell = i / 4; d < 3; ++d, cell /= side) {
          const bool is_on_face = i % 4 != 3 && i % 4 != d;
          atoms.position(i, d) = spacing * (cell % side + (is_on_face ? 0.75 : 0.25));
          atoms.velocity(i, d) = random.normal(0.0, weft::sqrt(start_temperature));
        }
      });
  return atoms;
}

struct Interaction {
  double energy, force;

  WEFT_FUNCTION static constexpr Interaction plain(double r) {
    const double inverse_sixth = 1 / (r * r * r * r * r * r);
    return {4 * inverse_sixth * (inverse_sixth - 1), 24 * inverse_sixth * (2 * inverse_sixth - 1) / r};
  }

  // Shifted so that both reach zero at the cutoff; a jump there would leak energy.
  WEFT_FUNCTION static Interaction at(double r) {
    constexpr Interaction edge = plain(cutoff);
    const Interaction here = plain(r);
    return {here.energy - edge.energy + (r - cutoff) * edge.force, here.force - edge.force};
  }
};

// The atoms of cell c are [first(c), first(c) + population(c)).
struct Cells {
  using Sorter = weft::BinSort<Vectors, weft::BinOp3D<Vectors>>;

  int side;
  weft::BinOp3D<Vectors> grid;
  Sorter::offset_type first;
  Sorter::bin_count_type population;
};

Cells sort_into_cells(const Atoms& atoms) {
  const int side = static_cast<int>(atoms.box / cutoff);
  const int sides[] = {side, side, side};
  const double low[] = {0, 0, 0};
  const double high[] = {atoms.box, atoms.box, atoms.box};
  const weft::BinOp3D<Vectors> grid(sides, low, high);
  Cells::Sorter sorter(atoms.position, grid);
  sorter.create_permute_vector();
  sorter.sort(atoms.position);
  sorter.sort(atoms.velocity);
  return {side, grid, sorter.get_bin_offsets(), sorter.get_bin_count()};
}

// Returns the potential energy.
double find_forces(const Atoms& atoms) {
  const Cells cells = sort_into_cells(atoms);
  double potential = 0;
  weft::parallel_reduce(
      "forces", atoms.count(),
      WEFT_LAMBDA(int i, double& energy) {
        const int home = cells.grid.bin(atoms.position, i);
        double force[3] = {};
        for (int neighbour = 0; neighbour < 27; ++neighbour) {
          int cell = 0;
          for (int stride = 1, steps = neighbour, d = 0; d < 3; ++d, stride *= cells.side, steps /= 3)
            cell += (home / stride + steps % 3 + cells.side - 1) % cells.side * stride;

          const int first = static_cast<int>(cells.first(cell));
          for (int j = first; j < first + cells.population(cell); ++j) {
            double apart[3];
            double squared = 0;
            for (int d = 0; d < 3; ++d) {
              apart[d] = atoms.position(i, d) - atoms.position(j, d);
              apart[d] -= atoms.box * weft::rint(apart[d] / atoms.box);
              squared += apart[d] * apart[d];
            }
            if (j == i || squared >= cutoff * cutoff) continue;
            const double r = weft::sqrt(squared);
            const Interaction pair = Interaction::at(r);
            energy += pair.energy / 2;
            for (int d = 0; d < 3; ++d) force[d] += pair.force * apart[d] / r;
          }
        }
        for (int d = 0; d < 3; ++d) atoms.force(i, d) = force[d];
      },
      potential);
  return potential;
}

// Speeds the atoms up for `time`, and returns the kinetic energy.
double kick(const Atoms& atoms, double time) {
  double kinetic = 0;
  weft::parallel_reduce(
      "kick", atoms.count(),
      WEFT_LAMBDA(int i, double& energy) {
        for (int d = 0; d < 3; ++d) {
          const double speed = atoms.velocity(i, d) += time * atoms.force(i, d);
          energy += speed * speed / 2;
        }
      },
      kinetic);
  return kinetic;
}

void drift(const Atoms& atoms) {
  weft::parallel_for(
      "drift", atoms.count(), WEFT_LAMBDA(int i) {
        for (int d = 0; d < 3; ++d) {
          const double moved = atoms.position(i, d) + time_step * atoms.velocity(i, d);
          atoms.position(i, d) = moved - atoms.box * weft::floor(moved / atoms.box);
        }
      });
}

bool run(int side) {
  constexpr int steps = 200;
  const Atoms atoms = make_crystal(side);
  std::printf("%d atoms; energies are per atom\n step  kinetic  potential      total\n", atoms.count());

  double start = 0;
  double largest_drift = 0;
  for (int step = 0; step <= steps; ++step) {
    if (step > 0) {
      kick(atoms, time_step / 2);
      drift(atoms);
    }
    const double potential = find_forces(atoms) / atoms.count();
    const double kinetic = kick(atoms, step > 0 ? time_step / 2 : 0) / atoms.count();
    if (step == 0) start = kinetic + potential;
    if (const double off = weft::fabs(kinetic + potential - start); !(off <= largest_drift)) largest_drift = off;
    if (step % 40 == 0) std::printf("%5d %8.5f %10.5f %10.5f\n", step, kinetic, potential, kinetic + potential);
  }
  std::printf("Largest change in the total: %.1e\n", largest_drift);
  return largest_drift < 1e-3;
}

// The box must be three cells wide.
int main(int argc, char** argv) {
  return run_example(argc, argv, {.usual = 12, .on_sim = 5, .smallest = 5, .largest = 500}, run);
}
