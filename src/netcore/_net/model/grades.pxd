"""The codes of the grades, as in netcore._net.model.grade.CODES. A code says nothing of rank."""

cdef enum:
    EASY = 0
    MEDIUM = 1
    HARD = 2
    GUESS = 3
    AMBIGUOUS = 4
    IMPOSSIBLE = 5
    UNKNOWN = 6


cdef inline bint is_proven(int grade) noexcept nogil:
    return grade == EASY or grade == MEDIUM or grade == HARD


cdef inline bint has_one_solution(int grade) noexcept nogil:
    return is_proven(grade) or grade == GUESS


cdef inline int hardest_of(int grades) noexcept nogil:
    """Of a set of proven grades, which has the bit of each one's code."""
    return HARD if grades >> HARD & 1 else MEDIUM if grades >> MEDIUM & 1 else EASY
