// Says which argument of a call was refused, and why. Neither binding library tells a caster its argument's name, and
// a caster that threw would hide later overloads. So casters keep their reasons, and a wrapper around each function
// puts them into the library's TypeError. All of it needs the interpreter's lock.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>
#include <weft/Interop/Python/Export.hpp>

#include <structmember.h>

namespace weft::impl::python {

struct Refusal {
  const PyObject* object;
  std::string reason;

  bool operator==(const Refusal&) const = default;
};

// Of the latest call, unless nothing wraps the function.
inline std::vector<Refusal> refusals;

inline void note_refusal(Refusal refusal) {
  constexpr std::size_t most = 32;
  if (refusals.size() == most) refusals.clear();
  if (std::ranges::find(refusals, refusal) == refusals.end()) refusals.push_back(std::move(refusal));
}

// Whether this thread's latest call took an array that a GPU can reach.
inline thread_local bool took_gpu_array = false;

// How a View starts in a signature.
inline constexpr std::string_view view_mark = "View[";

// From the first signature in a function's documentation that has a View.
inline std::vector<std::string> parameter_names(std::string_view documentation) {
  const std::size_t line = documentation.rfind('\n', documentation.find(view_mark)) + 1;
  std::vector<std::string> names(1);
  int depth = 0;
  for (const char c : documentation.substr(lesser(documentation.find('(', line), documentation.size()))) {
    depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
    if (depth == 0) break;
    if (depth == 1 && c == ',') names.emplace_back();
    else if (c != ' ' && c != '(') names.back() += c;
  }
  for (std::string& name : names) name.resize(lesser(name.size(), name.find_first_of(":=")));
  std::erase(names, "/");
  return names;
}

// An object of the type weft.Function, which is its `function` but for the errors.
struct FunctionObject {
  PyObject base;
  vectorcallfunc vectorcall;
  PyObject* function;

  static PyObject* inner(PyObject* self) { return reinterpret_cast<FunctionObject*>(self)->function; }

  static std::string explanation(PyObject* function, PyObject* const* arguments, Py_ssize_t count, PyObject* keywords) {
    const std::vector<std::string> names = parameter_names(attribute_text(function, "__doc__"));
    std::string text;
    for (const Refusal& refusal : std::exchange(refusals, {})) {
      std::string which;
      for (Py_ssize_t k = 0; k < count + (keywords != nullptr ? PyTuple_Size(keywords) : 0); ++k) {
        if (arguments[k] != refusal.object) continue;
        const auto place = static_cast<std::size_t>(k);
        const std::string name = k >= count             ? text_of(PyTuple_GetItem(keywords, k - count))
                                 : place < names.size() ? names[place]
                                                        : "";
        which += (which.empty() ? "the argument " : " or ") + (name.empty() ? std::to_string(k + 1) : '"' + name + '"');
      }
      text += attribute_text(function, "__name__") + "(): " + (which.empty() ? "part of an argument" : which) + ' ' +
              refusal.reason + '\n';
    }
    return text;
  }

  static PyObject* call(PyObject* self, PyObject* const* arguments, std::size_t flags, PyObject* keywords) {
    refusals.clear();
    PyObject* const result = PyObject_Vectorcall(inner(self), arguments, flags, keywords);
    // The caster of a View in a list has gone before the call.
    if (has_gpu && std::exchange(took_gpu_array, false)) wait_for_gpu_unlocked();
    if (result != nullptr || refusals.empty() || PyErr_ExceptionMatches(PyExc_TypeError) == 0) return result;
    return or_raise(PyExc_TypeError, [&]() -> PyObject* {
      // A later overload may have been called, and raised this itself.
      std::string message = take_error();
      if (message.find("incompatible function arguments") != std::string::npos)
        message.insert(0, explanation(inner(self), arguments, PyVectorcall_NARGS(flags), keywords) + '\n');
      PyErr_SetString(PyExc_TypeError, message.c_str());
      return nullptr;
    });
  }

  static void destroy(PyObject* self) {
    PyTypeObject* const type = Py_TYPE(self);
    PyObject_GC_UnTrack(self);
    Py_XDECREF(inner(self));
    PyObject_GC_Del(self);
    Py_DECREF(type);
  }

  static int traverse(PyObject* self, visitproc visit, void* arg) {
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(inner(self));
    return 0;
  }

  static PyObject* get_attribute(PyObject* self, PyObject* name) {
    // So that `pickle` finds this under its name.
    const bool is_own =
        text_of(name).starts_with("__reduce") || text_of(name) == "__class__" || text_of(name) == "__call__";
    return is_own ? PyObject_GenericGetAttr(self, name) : PyObject_GetAttr(inner(self), name);
  }

  static PyObject* reduce(PyObject* self, PyObject* /*none*/) {
    return PyObject_GetAttrString(inner(self), "__name__");
  }
  static PyObject* describe(PyObject* self) { return PyObject_Repr(inner(self)); }
  static PyObject* bind(PyObject* self, PyObject* object, PyObject* /*type*/) {
    return object != nullptr ? PyMethod_New(self, object) : Py_NewRef(self);
  }

  static Reference new_type() {
    static PyMemberDef members[] = {
        {"__vectorcalloffset__", T_PYSSIZET, offsetof(FunctionObject, vectorcall), READONLY, nullptr}, {}};
    static PyMethodDef methods[] = {{"__reduce__", reduce, METH_NOARGS, nullptr}, {}};
    static PyType_Slot slots[] = {{Py_tp_dealloc, reinterpret_cast<void*>(destroy)},
                                  {Py_tp_traverse, reinterpret_cast<void*>(traverse)},
                                  {Py_tp_call, reinterpret_cast<void*>(PyVectorcall_Call)},
                                  {Py_tp_getattro, reinterpret_cast<void*>(get_attribute)},
                                  {Py_tp_repr, reinterpret_cast<void*>(describe)},
                                  {Py_tp_descr_get, reinterpret_cast<void*>(bind)},
                                  {Py_tp_members, members},
                                  {Py_tp_methods, methods},
                                  {}};
    static PyType_Spec spec = {
        "weft.Function", sizeof(FunctionObject), 0,
        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_DISALLOW_INSTANTIATION,
        slots};
    return Reference(PyType_FromSpec(&spec));
  }
};

// Wraps those of a module's functions, or of a class's methods, that have a View in their signature. The libraries look
// at the rest themselves. Returns false after an error.
inline bool wrap_functions(PyObject* scope, PyObject* wrapper_type) {
  const Reference members(PyObject_GetAttrString(scope, "__dict__"));
  const Reference items(members ? PyMapping_Items(members.get()) : nullptr);
  if (!items) return false;
  const bool is_class = PyType_Check(scope) != 0;
  for (Py_ssize_t k = 0; k < PyList_Size(items.get()); ++k) {
    PyObject* const name = PyTuple_GetItem(PyList_GetItem(items.get(), k), 0);
    PyObject* const member = PyTuple_GetItem(PyList_GetItem(items.get(), k), 1);
    if (PyType_Check(member) != 0) {
      const bool is_own = !is_class && attribute_text(member, "__module__") == attribute_text(scope, "__name__");
      if (is_own && !wrap_functions(member, wrapper_type)) return false;
      continue;
    }
    const std::string kind = attribute_text(Py_TYPE(member), "__name__");
    const bool is_function = is_class ? kind == "nb_method" || kind == "instancemethod"
                                      : kind == "nb_func" || kind == "builtin_function_or_method";
    if (!is_function || text_of(name).starts_with("__") ||
        attribute_text(member, "__doc__").find(view_mark) == std::string::npos)
      continue;
    const Reference wrapper(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(wrapper_type), 0));
    if (!wrapper) return false;
    reinterpret_cast<FunctionObject*>(wrapper.get())->vectorcall = FunctionObject::call;
    reinterpret_cast<FunctionObject*>(wrapper.get())->function = Py_NewRef(member);
    if (PyObject_SetAttr(scope, name, wrapper.get()) != 0) return false;
  }
  return true;
}

inline bool wrap_module(PyObject* module) {
  const Reference type = FunctionObject::new_type();
  return type && wrap_functions(module, type.get());
}

}  // namespace weft::impl::python
