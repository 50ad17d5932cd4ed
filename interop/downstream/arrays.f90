! Prints what test_programs.py expects.
program arrays
  use, intrinsic :: iso_c_binding
  use weft
  implicit none

  interface
    integer(c_int) function make_grid(grid, rows) bind(c)
      import
      real(c_double), pointer, intent(out) :: grid(:, :)
      integer(c_size_t), value :: rows
    end function
    integer(c_int) function make_row(row) bind(c)
      import
      real(c_double), pointer, intent(out) :: row(:)
    end function
    integer(c_int) function owners() bind(c)
      import
    end function
    integer(c_int) function number_section(section) bind(c)
      import
      real(c_double), intent(inout) :: section(:, :)
    end function
    integer(c_int) function take_columns(any) bind(c)
      import
      type(*), intent(in) :: any(..)
    end function
  end interface

  real(c_double), pointer :: grid(:, :) => null(), row(:) => null()
  real(c_double) :: own(4, 4) = 0
  real(c_float) :: single(2, 2) = 0
  integer :: status
  character(300) :: message

  call weft_initialize()
  call weft_initialize(status, message)
  print '(i0, 1x, a)', status, trim(message)

  call weft_check(make_grid(grid, 3_c_size_t))
  grid = -1
  call weft_check(number_section(grid(2:3, 2:4:2)))
  call weft_check(make_row(row))
  print '(*(i0, 1x))', lbound(grid), ubound(grid), int(grid(3, :)), int(row), owners()
  call weft_release(row)
  call weft_release(grid)
  print '(i0)', owners()
  call weft_release(own, status)
  print '(i0)', status

  call weft_check(take_columns(own(1:3, 2:3)))
  call weft_check(take_columns(own(:, 3:2)))
  call weft_check(take_columns(own(4:status, :)))
  call report(take_columns(own(1:3:2, :)))
  call report(take_columns(own(:, 1)))
  call report(take_columns(single))
  call report(make_grid(grid, 2_c_size_t**55))
  call weft_fence()
  call weft_finalize()
  call weft_finalize()

contains

  subroutine report(code)
    integer(c_int), intent(in) :: code
    call weft_check(code, status, message)
    print '(i0, 1x, a)', status, trim(message)
  end subroutine

end program
