// The part of Npy.hpp that needs no types.
#pragma once

#include <string>
#include <weft/Interop/Files/File.hpp>
#include <weft/Interop/Files/NpyHeader.hpp>
#include <weft/Memory/BitCopy.hpp>

namespace weft::impl {

void write_npy(const std::string& path, const RawArray& array, NumberType type);

class NpyReader {
 public:
  // Throws unless the file is whole, and fits a View with that type and those fixed extents, which are 0 if free.
  NpyReader(const std::string& path, NumberType type, const Shape& fixed);

  // With the file's strides.
  Shape shape() const { return header_.shape(); }
  // For the View: the file's name without its folder or extension.
  std::string label() const;
  void read_into(const RawArray& array) const;

 private:
  InputFile file_;
  NpyHeader header_;
  NumberType type_;
};

}  // namespace weft::impl
