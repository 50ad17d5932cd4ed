// From a View to a Python object. All of it needs the interpreter's lock.
#pragma once

#include <optional>
#include <weft/Interop/Python/Import.hpp>

namespace weft::impl::python {

// Runs `make`, and turns an exception into Python's.
template <class Make>
PyObject* or_raise(PyObject* kind, const Make& make) noexcept try {
  return make();
} catch (const std::bad_alloc&) {
  return PyErr_NoMemory();
} catch (const std::exception& error) {
  PyErr_SetString(kind, error.what());
  return nullptr;
}

// An object of the type weft.Array, which offers a View by DLPack and, if the host can reach it, as a buffer.
struct ArrayObject {
  PyObject base;
  LentView* view;
  Py_ssize_t shape[max_rank], strides[max_rank];

  static ArrayObject& of(PyObject* object) { return *reinterpret_cast<ArrayObject*>(object); }

  // Null if numpy has no such type.
  static const char* format_of(NumberType type) {
    const auto by_size = [&](std::size_t smallest, std::initializer_list<const char*> formats) {
      return formats.begin()[std::countr_zero(type.bytes / smallest)];
    };
    switch (type.kind) {
      case NumberType::boolean: return "?";
      case NumberType::integer: return by_size(1, {"b", "h", "i", "l"});
      case NumberType::natural: return by_size(1, {"B", "H", "I", "L"});
      case NumberType::real: return by_size(2, {"e", "f", "d", "g"});
      case NumberType::complex: return by_size(8, {"Zf", "Zd", "Zg"});
      default: return nullptr;
    }
  }

  static bool suits_numpy(const ForeignArray& array) {
    return host_reaches(array.kind) && format_of(array.type) != nullptr;
  }

  static void destroy(PyObject* self) {
    PyTypeObject* const type = Py_TYPE(self);
    delete of(self).view;
    PyObject_Free(self);
    Py_DECREF(type);
  }

  static int get_buffer(PyObject* self, Py_buffer* buffer, int flags) {
    const ForeignArray& array = of(self).view->array();
    auto bytes = static_cast<Py_ssize_t>(array.type.bytes);
    for (int d = 0; d < array.rank; ++d) bytes *= array.extent[d];
    const int strictest = (PyBUF_C_CONTIGUOUS | PyBUF_F_CONTIGUOUS | PyBUF_ANY_CONTIGUOUS) & ~PyBUF_STRIDES;
    if (!suits_numpy(array) || (flags & PyBUF_STRIDES) != PyBUF_STRIDES || (flags & strictest) != 0) {
      buffer->obj = nullptr;
      PyErr_SetString(PyExc_BufferError, "this weft.Array cannot be that buffer; use from_dlpack");
      return -1;
    }
    // numpy would allocate for a null pointer.
    if (PyBuffer_FillInfo(buffer, self, array.data != nullptr ? array.data : self, bytes, array.is_read_only ? 1 : 0,
                          flags) != 0)
      return -1;
    buffer->format = const_cast<char*>(format_of(array.type));
    buffer->itemsize = static_cast<Py_ssize_t>(array.type.bytes);
    buffer->ndim = array.rank;
    buffer->shape = of(self).shape;
    buffer->strides = of(self).strides;
    return 0;
  }

  template <class Managed>
  static PyObject* new_capsule(const LentView& view, std::optional<std::intptr_t> stream) {
    require_running("__dlpack__");
    Managed* const tensor = new_tensor<Managed>(view, DefaultExecutionSpace().impl_internal(), stream);
    // A consumer renames the capsule.
    PyObject* const capsule = PyCapsule_New(tensor, capsule_name<Managed>, [](PyObject* self) {
      if (PyCapsule_IsValid(self, capsule_name<Managed>) == 0) return;
      auto* const unused = static_cast<Managed*>(PyCapsule_GetPointer(self, capsule_name<Managed>));
      unused->deleter(unused);
    });
    if (capsule == nullptr) tensor->deleter(tensor);
    return capsule;
  }

  static PyObject* dlpack_device(PyObject* self, PyObject* /*none*/) {
    const DLDevice device = dlpack_device_of(of(self).view->array());
    return Py_BuildValue("(ii)", static_cast<int>(device.device_type), device.device_id);
  }

  static PyObject* dlpack(PyObject* self, PyObject* arguments, PyObject* keywords) {
    static const char* names[] = {"stream", "max_version", "dl_device", "copy", nullptr};
    PyObject *stream = Py_None, *version = Py_None, *device = Py_None, *copy = Py_None;
    int major = 0, minor = 0;
    if (PyArg_ParseTupleAndKeywords(arguments, keywords, "|$OOOO", const_cast<char**>(names), &stream, &version,
                                    &device, &copy) == 0 ||
        (version != Py_None && PyArg_Parse(version, "(ii)", &major, &minor) == 0))
      return nullptr;
    const std::optional<std::intptr_t> number =
        stream != Py_None ? std::optional(PyLong_AsSsize_t(stream)) : std::nullopt;
    const Reference own_device(PyErr_Occurred() == nullptr ? dlpack_device(self, nullptr) : nullptr);
    if (!own_device) return nullptr;
    return or_raise(PyExc_BufferError, [&] {
      if (copy == Py_True || (device != Py_None && PyObject_RichCompareBool(device, own_device.get(), Py_EQ) != 1))
        throw Error("weft: an array is only shared, on its own device; copy it afterwards");
      const LentView& view = *of(self).view;
      return major >= 1 ? new_capsule<DLManagedTensorVersioned>(view, number)
                        : new_capsule<DLManagedTensor>(view, number);
    });
  }

  // numpy asks this only if it cannot have the buffer, and would otherwise make an array of one object.
  static PyObject* refuse_numpy(PyObject* self, PyObject* /*arguments*/, PyObject* /*keywords*/) {
    return PyErr_Format(PyExc_TypeError, "numpy cannot share %R; use another library's from_dlpack", self);
  }

  static PyObject* get_shape(PyObject* self, void* /*closure*/) {
    const int rank = of(self).view->array().rank;
    const Py_ssize_t* const n = of(self).shape;
    return Py_BuildValue(('(' + std::string(rank, 'n') + ')').c_str(), n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]);
  }

  static PyObject* describe(PyObject* self) {
    const ForeignArray& array = of(self).view->array();
    const Reference extents(get_shape(self, nullptr));
    return extents ? PyUnicode_FromFormat("<weft.Array of %s, shape %R, in %s memory>", array.type.name().c_str(),
                                          extents.get(), memory_name(array.kind))
                   : nullptr;
  }

  static PyTypeObject* type() {
    static PyMethodDef methods[] = {
        {"__dlpack__", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(dlpack)),
         METH_VARARGS | METH_KEYWORDS, nullptr},
        {"__array__", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(refuse_numpy)),
         METH_VARARGS | METH_KEYWORDS, nullptr},
        {"__dlpack_device__", dlpack_device, METH_NOARGS, nullptr},
        {}};
    static PyGetSetDef properties[] = {{"shape", get_shape, nullptr, nullptr, nullptr}, {}};
    static PyType_Slot slots[] = {{Py_tp_dealloc, reinterpret_cast<void*>(destroy)},
                                  {Py_tp_repr, reinterpret_cast<void*>(describe)},
                                  {Py_bf_getbuffer, reinterpret_cast<void*>(get_buffer)},
                                  {Py_tp_methods, methods},
                                  {Py_tp_getset, properties},
                                  {}};
    static PyType_Spec spec = {"weft.Array", sizeof(ArrayObject), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    static PyObject* made = nullptr;
    if (made == nullptr) made = PyType_FromSpec(&spec);
    return reinterpret_cast<PyTypeObject*>(made);
  }
};

// A numpy array if numpy can share the elements, which it may do at once; else a weft.Array.
inline PyObject* new_array(std::unique_ptr<LentView> view) {
  const ForeignArray& array = view->array();
  const bool is_for_numpy = ArrayObject::suits_numpy(array);
  if (is_for_numpy && gpu_reaches(array.kind)) {
    const Unlocked unlocked;
    fence("weft::python");
  }
  PyTypeObject* const type = ArrayObject::type();
  Reference object(type != nullptr ? PyType_GenericAlloc(type, 0) : nullptr);
  if (!object) return nullptr;
  ArrayObject& made = ArrayObject::of(object.get());
  for (int d = 0; d < array.rank; ++d) {
    made.shape[d] = array.extent[d];
    made.strides[d] = array.byte_stride[d];
  }
  made.view = view.release();
  if (!is_for_numpy) return object.release();
  const Reference numpy(PyImport_ImportModule("numpy"));
  return numpy ? PyObject_CallMethod(numpy.get(), "asarray", "O", object.get()) : nullptr;
}

template <class AnyView>
PyObject* export_view(const AnyView& view) noexcept {
  return or_raise(PyExc_RuntimeError, [&] { return new_array(std::make_unique<LentView>(view)); });
}

}  // namespace weft::impl::python
