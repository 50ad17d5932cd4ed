! Adds one row of a matrix to another, with a kernel of Weft's and no copy.
program main
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  use weft
  implicit none

  interface
    integer(c_int) function c_axpy(a, x, y) bind(c)
      import :: c_double, c_int
      real(c_double), value :: a
      real(c_double), intent(in) :: x(:)
      real(c_double), intent(inout) :: y(:)
    end function
  end interface

  real(c_double) :: matrix(2, 3) = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  integer :: status
  character(200) :: message

  call weft_initialize()
  call weft_check(c_axpy(10d0, matrix(1, :), matrix(2, :)))
  print '(3f6.1)', matrix(2, :)
  call weft_check(c_axpy(10d0, matrix(1, 3:1:-1), matrix(2, :)), status, message)
  if (status /= weft_success) print '(a)', trim(message)
  call weft_finalize()
end program
