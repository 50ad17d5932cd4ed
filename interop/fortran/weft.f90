! Starts, stops and fences Weft. Each subroutine takes an optional status and message, as `allocate` takes `stat` and
! `errmsg`: after an error with no status, the program prints the message and stops.
module weft
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_size_t
  implicit none
  private
  public :: weft_initialize, weft_finalize, weft_fence, weft_release, weft_check

  integer, parameter, public :: weft_success = 0, weft_error = 1, weft_out_of_memory = 2

  abstract interface
    integer(c_int) function plain_call() bind(c)
      import :: c_int
    end function
  end interface

  procedure(plain_call), bind(c, name="weft_impl_initialize") :: c_initialize
  procedure(plain_call), bind(c, name="weft_impl_finalize") :: c_finalize
  procedure(plain_call), bind(c, name="weft_impl_fence") :: c_fence

  interface
    integer(c_int) function c_release(descriptor) bind(c, name="weft_impl_release")
      import :: c_int
      type(*), intent(in) :: descriptor(..)
    end function

    integer(c_size_t) function c_message(text, room) bind(c, name="weft_impl_message")
      import :: c_char, c_size_t
      character(kind=c_char), intent(inout) :: text(*)
      integer(c_size_t), value :: room
    end function
  end interface

contains

  ! The settings come from the environment.
  subroutine weft_initialize(status, message)
    integer, optional, intent(out) :: status
    character(*), optional, intent(inout) :: message
    call weft_check(c_initialize(), status, message)
  end subroutine

  subroutine weft_finalize(status, message)
    integer, optional, intent(out) :: status
    character(*), optional, intent(inout) :: message
    call weft_check(c_finalize(), status, message)
  end subroutine

  subroutine weft_fence(status, message)
    integer, optional, intent(out) :: status
    character(*), optional, intent(inout) :: message
    call weft_check(c_fence(), status, message)
  end subroutine

  ! Ends the ownership that weft::to_fortran gave a pointer, which must not be used again.
  subroutine weft_release(array, status, message)
    type(*), target, intent(in) :: array(..)
    integer, optional, intent(out) :: status
    character(*), optional, intent(inout) :: message
    call weft_check(c_release(array), status, message)
  end subroutine

  ! `code` is what weft::call_for_fortran returned on this thread. Without an error, the message is left as it was.
  subroutine weft_check(code, status, message)
    integer(c_int), intent(in) :: code
    integer, optional, intent(out) :: status
    character(*), optional, intent(inout) :: message
    character(kind=c_char, len=:), allocatable :: text
    character(kind=c_char) :: no_room(1)
    integer(c_size_t) :: length

    if (present(status)) status = code
    if (code == weft_success) return
    length = c_message(no_room, 0_c_size_t)
    allocate (character(kind=c_char, len=length) :: text)
    length = c_message(text, length)
    if (present(message)) message = text
    if (.not. present(status)) error stop text
  end subroutine

end module
