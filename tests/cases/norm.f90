real function norm(v)
  real, intent(in) :: v(:)
  norm = sum(v * v)
end function
subroutine clear(v)
  real, intent(out) :: v(:)
  v = 0
end subroutine
