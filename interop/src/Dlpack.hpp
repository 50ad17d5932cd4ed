// Views to and from DLPack's tensors, with no copy. It needs `<dlpack/dlpack.h>`, of version 1.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <optional>
#include <weft/Interop/Common/Tensors.hpp>

namespace weft {

// A tensor that shares the View's elements and its ownership, until the caller has called its `deleter`. It is
// read-only if the elements are const. This waits for all earlier work. Throws for `long double`, which DLPack lacks.
template <class Data, class... Properties>
DLManagedTensorVersioned* to_dlpack(const View<Data, Properties...>& view) {
  impl::require_running("to_dlpack");
  return impl::new_tensor<DLManagedTensorVersioned>(impl::LentView(view), DefaultExecutionSpace().impl_internal(),
                                                    std::nullopt);
}

// The same, for a consumer that gives its stream, as in `__dlpack__(stream=...)`. For device memory the caller does not
// wait: that stream's later work follows what `space` has now. With -1 nothing does.
template <class Space, class Data, class... Properties>
  requires is_execution_space_v<Space>
DLManagedTensorVersioned* to_dlpack(const Space& space, const View<Data, Properties...>& view, std::intptr_t stream) {
  impl::require_running("to_dlpack");
  return impl::new_tensor<DLManagedTensorVersioned>(impl::LentView(view), space.impl_internal(), stream);
}

// The stream to give a producer, so that the instance's later work follows what the producer has queued. It is -1 for
// the host.
template <class Space>
  requires is_execution_space_v<Space>
std::intptr_t dlpack_stream(const Space& space) {
  impl::require_running("dlpack_stream");
  return Space::impl_is_gpu ? impl::number_of_stream(space.impl_internal()) : -1;
}

// A View of a `DLManagedTensorVersioned` or a `DLManagedTensor`, labelled `name`. The last View to go calls the
// tensor's `deleter`, once a GPU's queued work is done. Throws, and leaves the tensor to the caller, unless its type,
// rank, extents, strides, device and read-only state suit the View.
template <class AnyView, class Managed>
  requires impl::EitherOf<Managed, DLManagedTensorVersioned, DLManagedTensor>
AnyView from_dlpack(Managed* tensor, std::string_view name = "tensor") {
  if (tensor == nullptr) impl::throw_mismatch(name, "is a null pointer, but needs to be a tensor");
  AnyView view;
  if (const std::string mismatch = impl::try_take_tensor(*tensor, view, name); !mismatch.empty())
    impl::throw_mismatch(name, mismatch);
  return view;
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
