/* Transforms by their definition, one axis after another. */
#include <complex.h>
#include <math.h>
#include <stdlib.h>

#include "ToyDevice.h"

enum { most_points = 512 };

struct WeftFftPlan {
  int32_t device;
  WeftFftShape shape;
  size_t points; /* of the whole batch */
};

static WeftStatus create_plan(int32_t device, const WeftFftShape* shape, WeftFftPlan** plan) {
  const size_t points = shape->batch * shape->extents[0] * shape->extents[1] * shape->extents[2];
  if (points > most_points) return fail("the toy has no room for so many points");
  *plan = malloc(sizeof **plan);
  **plan = (WeftFftPlan){device, *shape, points};
  return WEFT_STATUS_OK;
}

static void destroy_plan(WeftFftPlan* plan) {
  note(" ", "destroy_plan");
  free(plan);
}

static void transform_axis(double complex* values, size_t points, size_t extent, size_t stride, double sign) {
  double complex sums[most_points] = {0};
  for (size_t i = 0; i < points; ++i) {
    const size_t k = i / stride % extent;
    for (size_t j = 0; j < extent; ++j)
      sums[i] += values[i - k * stride + j * stride] * cexp(sign * 2 * acos(-1) * I * (double)(j * k) / (double)extent);
  }
  for (size_t i = 0; i < points; ++i) values[i] = sums[i];
}

static double complex get_complex(const char* data, int32_t type, size_t i) {
  return get(data, type, 2 * i) + I * get(data, type, 2 * i + 1);
}

static WeftStatus execute(WeftStream* stream, WeftFftPlan* plan, int32_t is_inverse, WeftAddress to, WeftAddress from) {
  const WeftFftShape shape = plan->shape;
  const size_t points = plan->points, last = shape.extents[shape.rank - 1];
  const size_t kept = shape.is_real ? last / 2 + 1 : last;
  const double sign = is_inverse ? 1 : -1;
  double complex values[most_points] = {0};
  if (stream->device != plan->device) return fail("the plan is another device's");

  for (size_t i = 0; i < points; ++i)
    if (shape.is_real && !is_inverse) values[i] = get(at(from), shape.type, i);
    else if (i % last < kept) values[i] = get_complex(at(from), shape.type, i / last * kept + i % last);

  size_t stride = last;
  for (int axis = shape.rank - 2; axis >= 0; stride *= shape.extents[axis--])
    transform_axis(values, points, shape.extents[axis], stride, sign);
  /* By now each row of a real signal's spectrum is symmetric by itself. */
  for (size_t i = 0; is_inverse && i < points; ++i)
    if (i % last >= kept) values[i] = conj(values[i + last - 2 * (i % last)]);
  transform_axis(values, points, last, 1, sign);

  for (size_t i = 0; i < points; ++i)
    if (shape.is_real && is_inverse) {
      put(at(to), shape.type, i, creal(values[i]));
    } else if (i % last < kept) {
      put(at(to), shape.type, 2 * (i / last * kept + i % last), creal(values[i]));
      put(at(to), shape.type, 2 * (i / last * kept + i % last) + 1, cimag(values[i]));
    }
  return WEFT_STATUS_OK;
}

void add_fft(WeftPlugin* table) {
  static const WeftFftTable fft = {sizeof fft, create_plan, destroy_plan, execute};
  table->fft = &fft;
}
