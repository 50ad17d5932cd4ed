// From a Python object to a View, by the buffer protocol or by DLPack. All of it needs the interpreter's lock.
#pragma once

#include <Python.h>

#include <array>
#include <bit>
#include <weft/Interop/Common/Tensors.hpp>

namespace weft::impl::python {

struct DropReference {
  void operator()(PyObject* object) const { Py_DECREF(object); }
};
// Null after an error, which Python has then been told of.
using Reference = std::unique_ptr<PyObject, DropReference>;

// The empty text after an error.
inline std::string text_of(PyObject* object) {
  const Reference text(object != nullptr ? PyObject_Str(object) : nullptr);
  const char* const bytes = text ? PyUnicode_AsUTF8AndSize(text.get(), nullptr) : nullptr;
  if (bytes == nullptr) PyErr_Clear();
  return bytes != nullptr ? bytes : "";
}

inline std::string attribute_text(void* object, const char* name) {
  return text_of(Reference(PyObject_GetAttrString(static_cast<PyObject*>(object), name)).get());
}

// Clears the error, and returns its message. An interrupt comes again.
inline std::string take_error() {
  if (PyErr_ExceptionMatches(PyExc_KeyboardInterrupt) != 0) PyErr_SetInterrupt();
  PyObject *type = nullptr, *value = nullptr, *trace = nullptr;
  PyErr_Fetch(&type, &value, &trace);
  PyErr_NormalizeException(&type, &value, &trace);
  const Reference held[] = {Reference(type), Reference(value), Reference(trace)};
  return text_of(value);
}

// Lets other Python threads run, for as long as it lives.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { PyEval_RestoreThread(state_); }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

inline void wait_for_gpu_unlocked() {
  const Unlocked unlocked;
  wait_for_gpu_quietly();
}

// A View may go on any thread, or after the interpreter has.
struct BufferLoan final : Loan {
  BufferLoan() : Loan("from Python") {}
  BufferLoan(const BufferLoan&) = delete;
  BufferLoan& operator=(const BufferLoan&) = delete;
  ~BufferLoan() override {
    if (buffer.obj == nullptr || Py_IsInitialized() == 0) return;
    const PyGILState_STATE state = PyGILState_Ensure();
    PyBuffer_Release(&buffer);
    PyGILState_Release(state);
  }

  Py_buffer buffer = {};
};

inline constexpr char swapped_order = std::endian::native == std::endian::little ? '>' : '<';

constexpr NumberType::Kind kind_of_code(char code) {
  const auto is_among = [&](std::string_view codes) { return codes.find(code) != std::string_view::npos; };
  return is_among("defg")     ? NumberType::real
         : is_among("bhilqn") ? NumberType::integer
         : is_among("BHILQN") ? NumberType::natural
         : code == '?'        ? NumberType::boolean
                              : NumberType::other;
}

inline NumberType number_type_of_format(const char* format, std::size_t bytes) {
  static constexpr auto kinds = [] {
    std::array<NumberType::Kind, 256> table{};
    for (char code = 1; code < 127; ++code) table[static_cast<unsigned char>(code)] = kind_of_code(code);
    return table;
  }();
  if (*format == '@' || *format == '=' || *format == '<' || *format == '>' || *format == '^') ++format;
  const bool is_complex = *format == 'Z';
  const NumberType::Kind kind = kinds[static_cast<unsigned char>(format[is_complex ? 1 : 0])];
  if (kind == NumberType::other || format[is_complex ? 2 : 1] != 0) return {};
  return {is_complex ? NumberType::complex : kind, bytes};
}

template <class AnyView>
std::string try_take_buffer(std::unique_ptr<BufferLoan> loan, AnyView& view) {
  const Py_buffer& buffer = loan->buffer;
  const char* const format = buffer.format != nullptr ? buffer.format : "B";
  if (buffer.itemsize > 1 && (*format == swapped_order || (*format == '!' && swapped_order == '>')))
    return "has its bytes swapped, but needs this machine's order";
  ForeignArray array{buffer.buf, number_type_of_format(format, static_cast<std::size_t>(buffer.itemsize)), buffer.ndim};
  for (int d = 0; d < lesser(array.rank, max_rank); ++d) {
    array.extent[d] = buffer.shape[d];
    if (buffer.strides != nullptr) array.byte_stride[d] = buffer.strides[d];
  }
  if (buffer.strides == nullptr) array.pack();
  array.is_read_only = buffer.readonly != 0;
  std::string mismatch = try_view_of(array, view);
  if (mismatch.empty()) Loan::give_to(view, loan.release(), array);
  return mismatch;
}

// Null if the object refuses.
inline Reference request_tensor(PyObject* object, PyObject* method) {
  int type = 0, device = 0;
  const Reference place(PyObject_CallMethod(object, "__dlpack_device__", nullptr));
  if (!place || PyArg_ParseTuple(place.get(), "ii", &type, &device) == 0) return nullptr;
  ForeignArray where;
  set_place(where, type, device);
  const bool has_streams = where.kind == MemoryKind::device || where.kind == MemoryKind::shared;
  if (has_streams) require_running("taking an array from Python");
  const Reference none(PyTuple_New(0));
  const Reference options(
      has_streams ? Py_BuildValue("{s:n}", "stream",
                                  static_cast<Py_ssize_t>(number_of_stream(DefaultExecutionSpace().impl_internal())))
                  : PyDict_New());
  const Reference newer(Py_BuildValue("{s:(ii),s:O}", "max_version", DLPACK_MAJOR_VERSION, 0, "copy", Py_False));
  if (!none || !options || !newer || PyDict_Update(newer.get(), options.get()) != 0) return nullptr;
  Reference capsule(PyObject_Call(method, none.get(), newer.get()));
  // The protocol has a producer from before version 1 asked again.
  if (capsule || PyErr_ExceptionMatches(PyExc_TypeError) == 0) return capsule;
  PyErr_Clear();
  return Reference(PyObject_Call(method, none.get(), options.get()));
}

template <class Managed>
inline constexpr const char* capsule_name = is_versioned<Managed> ? "dltensor_versioned" : "dltensor";

template <class Managed, class AnyView>
std::string try_take_capsule(PyObject* capsule, AnyView& view, bool is_read_only) {
  auto* const tensor = static_cast<Managed*>(PyCapsule_GetPointer(capsule, capsule_name<Managed>));
  if (tensor == nullptr) return "gives no tensor: " + take_error();
  std::string mismatch = try_take_tensor(*tensor, view, "from Python", is_read_only);
  if (mismatch.empty()) PyCapsule_SetName(capsule, is_versioned<Managed> ? "used_dltensor_versioned" : "used_dltensor");
  return mismatch;
}

// Its buffer has the masked elements too. Most calls have the type of the last, which is kept alive.
inline bool is_masked_array(PyObject* object) {
  static PyObject* last_unmasked = nullptr;
  auto* const type = reinterpret_cast<PyObject*>(Py_TYPE(object));
  if (type == last_unmasked) return false;
  if (PyObject_HasAttrString(type, "mask") != 0 && PyObject_HasAttrString(type, "filled") != 0) return true;
  const Reference earlier(std::exchange(last_unmasked, Py_NewRef(type)));
  return false;
}

// Sets `view`, or else returns the mismatch.
template <class AnyView>
std::string try_import(PyObject* object, AnyView& view) {
  if (is_masked_array(object)) return "has a mask, but needs to be a plain array, such as its filled() or its data";
  if (PyObject_CheckBuffer(object) != 0) {
    auto loan = std::make_unique<BufferLoan>();
    if (PyObject_GetBuffer(object, &loan->buffer, PyBUF_RECORDS_RO) == 0) return try_take_buffer(std::move(loan), view);
    PyErr_Clear();
  }
  const Reference method(PyObject_GetAttrString(object, "__dlpack__"));
  if (!method) {
    PyErr_Clear();
    return "is a " + attribute_text(Py_TYPE(object), "__name__") + ", but needs to be an array of numbers";
  }
  const Reference capsule = request_tensor(object, method.get());
  if (!capsule) return "will not share its memory: " + take_error();
  if (PyCapsule_IsValid(capsule.get(), capsule_name<DLManagedTensorVersioned>) != 0)
    return try_take_capsule<DLManagedTensorVersioned>(capsule.get(), view, false);
  // JAX's arrays never change, but its tensors are of the form that cannot say so.
  return try_take_capsule<DLManagedTensor>(capsule.get(), view,
                                           attribute_text(Py_TYPE(object), "__module__").starts_with("jax"));
}

}  // namespace weft::impl::python
