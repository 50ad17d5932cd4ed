// interop/downstream compares these files with numpy's own.
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <weft/Interop/Npy.hpp>

#include "Numbered.hpp"
#include "ProfileFiles.hpp"

namespace weft::test::npy {

namespace fs = std::filesystem;

struct Folder {
  Folder() { fs::create_directory(path); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  std::string file_with(const std::string& header, std::size_t bytes) const {
    std::ofstream(file) << "\x93NUMPY\x01" << '\0' << static_cast<char>(header.size()) << '\0' << header
                        << std::string(bytes, '\0');
    return file;
  }

  fs::path path = own_file_stem();
  std::string file = path / "state.npy";
};

template <class Loaded, class Saved>
void expect_round_trip(const Saved& saved) {
  const Folder folder;
  save_npy(folder.file, saved);
  const auto loaded = load_npy<Loaded>(folder.file);
  EXPECT_EQ(loaded.label(), "state");
  for (int d = 0; d < 3; ++d) EXPECT_EQ(loaded.extent(d), saved.extent(d));
  EXPECT_TRUE(elements_of(loaded) == elements_of(saved));
}

WEFT_TEST(Npy, KeepsEveryElementBetweenLayoutsAndTypes) {
  using Left = View<int***, LayoutLeft, Space>;
  using Right = View<int***, LayoutRight, Space>;
  const auto left = numbered(Left("left", 3, 4, 5));
  const auto right = numbered(Right("right", 3, 4, 5));
  expect_round_trip<Left>(left);
  expect_round_trip<Right>(left);
  expect_round_trip<View<const double** [5], LayoutLeft, Space>>(right);
  expect_round_trip<View<int**, LayoutStride, Space>>(subview(left, 1, ALL, pair(1, 4)));
  expect_round_trip<View<int, Space>>(subview(right, 1, 2, 3));
  expect_round_trip<Right>(Left("empty", 3, 0, 5));
  expect_round_trip<View<long*, Upturned, Space>>(numbered(View<int*, Upturned, Space>("upturned", 3)));
}

// A piece of the loaded View has 2^20 elements, which is less than one of its planes.
WEFT_DEFAULT_TEST(Npy, GoesInPieces) {
  const auto large = numbered(View<int***, LayoutRight, HostSpace>("large", 2, 1030, 1031));
  expect_round_trip<View<double***, LayoutRight>>(subview(large, ALL, ALL, pair(0, 1029)));
}

WEFT_DEFAULT_TEST(Npy, RefusesWhatItCannotLoad) {
  using Vector = View<double*>;
  const Folder folder;
  const auto header = [](const std::string& type, const std::string& shape) {
    return "{'descr': " + type + ", 'fortran_order': False, 'shape': (" + shape + "), }\n";
  };
  EXPECT_ERROR(load_npy<Vector>(folder.file), "state.npy", "No such file");
  EXPECT_ERROR(load_npy<Vector>(folder.path), "not a regular file");
  EXPECT_ERROR(load_npy<Vector>(folder.file_with(header("'<f8'", "3,"), 23)), "state.npy", "cut short", "(3)");
  EXPECT_ERROR(load_npy<Vector>(folder.file_with(header("'<f8'", "100000000000000,"), 8)), "cut short");
  EXPECT_ERROR(load_npy<Vector>(folder.file_with(header("'<f8'", "4294967296, 4294967296"), 8)), "no array could have");
  EXPECT_ERROR(load_npy<Vector>(folder.file_with(header("'<f8'", "-1,"), 8)), "corrupt header");
  EXPECT_ERROR(load_npy<Vector>(folder.file_with(header("'|O'", "1,"), 8)), "pickled");
  EXPECT_ERROR(load_npy<Vector>(folder.file_with(header("'<U2'", "1,"), 8)), "\"<U2\"");
  EXPECT_ERROR(load_npy<Vector>(folder.file_with(header("'<i8'", "1,"), 8)), "int64", "float64", "without loss");
  EXPECT_ERROR(load_npy<Vector>(folder.file_with(header("'<f8'", "1, 1"), 8)), "(1, 1)", "rank 1");
  EXPECT_ERROR(load_npy<View<double[2]>>(folder.file_with(header("'<f8'", "1,"), 8)), "(1)", "2 in dimension 0");
  EXPECT_EQ(load_npy<Vector>(folder.file_with("{\"shape\":(2L,),'fortran_order':True,'descr':'>f4'}", 8)).size(), 2U);
}

WEFT_PROCESS_TEST(Npy, ReplacesAFileWholeOrNotAtAll) {
  const ScopeGuard guard;
  const Folder folder;
  const std::string link = folder.path / "link.npy";
  fs::create_symlink("state.npy", link);
  save_npy(link, View<int*>("first", 3));
  fs::permissions(folder.file, fs::perms::owner_all);
  const auto second = numbered(View<int*>("second", 4));
  save_npy(link, second);
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(fs::status(folder.file).permissions(), fs::perms::owner_all);

  const rlimit limit{20000, RLIM_INFINITY};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &limit);
  EXPECT_ERROR(save_npy(link, View<int*>("third", 10000)), "link.npy", "too large");
  EXPECT_ERROR(save_npy(folder.path / "no" / "state.npy", second), "No such file");
  EXPECT_ERROR(save_npy(link, View<int[2]>()), "never allocated");
  EXPECT_EQ(elements_of(load_npy<View<int*>>(folder.file)), elements_of(second));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path), {}), 2);
}

}  // namespace weft::test::npy
