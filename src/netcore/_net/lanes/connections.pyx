"""Which groups a lane's cables join, for every lane at once, with no search.

The groups are taken out one by one. Where two cables meet at the one that goes, the second slides
along the first, which keeps the same groups joined and makes a loop shorter:

       v             v
      / \\     ->    /           If a and b had a cable already, that lane has a loop.
     a   b         a---b

So each group is left hanging from one later group at most, and each cluster becomes a tree. The
list of triangles is the same whatever the cables, so it is planned once for all the waves.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from netcore._net.lanes.word cimport lanes, no_lanes

cdef enum:  # for each group; only a large torus with nothing known takes more
    LINKS_ALLOWED = 16
    TRIANGLES_ALLOWED = 128


@cython.final
cdef class Connections:
    def __init__(self, int most_groups):
        cdef int pairs = most_groups * most_groups
        if not 0 < most_groups <= MOST_GROUPS:
            raise ValueError(f"there is room for {MOST_GROUPS} groups")
        self.most_links = LINKS_ALLOWED * most_groups
        self.most_triangles = TRIANGLES_ALLOWED * most_groups
        self.memory = []
        self.groups = <Group *>allocate(self.memory, most_groups * sizeof(Group))
        self.links = <Link *>allocate(self.memory, self.most_links * sizeof(Link))
        self.order = <Link **>allocate(self.memory, self.most_links * sizeof(Link *))
        self.triangles = <Triangle *>allocate(self.memory, self.most_triangles * sizeof(Triangle))
        self.link_between = <uint16_t *>allocate(self.memory, pairs * sizeof(uint16_t))
        self.neighbours = <uint8_t *>allocate(self.memory, pairs)

    cdef void reset(self, int group_count) noexcept nogil:
        """Begin a plan, with no links."""
        cdef int group
        self.group_count = group_count
        self.link_count = self.triangle_count = self.ordered = 0
        memset(self.link_between, 0, group_count * group_count * sizeof(uint16_t))
        for group in range(group_count):
            self.listed[group] = self.degree[group] = self.taken_out[group] = 0

    cdef Link *link(self, int one, int other) noexcept nogil:
        """The one between two different groups, which is made if there is none."""
        cdef int row = one * self.group_count, other_row = other * self.group_count
        if not self.link_between[row + other]:
            self.link_count += 1
            self.link_between[row + other] = self.link_between[other_row + one] = self.link_count
            self.neighbours[row + self.listed[one]] = other
            self.neighbours[other_row + self.listed[other]] = one
            self.listed[one] += 1
            self.listed[other] += 1
            self.degree[one] += 1
            self.degree[other] += 1
        return &self.links[self.link_between[row + other] - 1]

    cdef bint plan(self) noexcept nogil:
        """Take out first the groups with few neighbours. False if there is no room for the plan."""
        cdef uint8_t waiting[MOST_GROUPS]
        cdef int index, kept
        cdef int count = self.group_count, few = 2
        for index in range(count):
            waiting[index] = index
        while count:
            kept = 0
            for index in range(count):
                if self.degree[waiting[index]] > few:
                    waiting[kept] = waiting[index]
                    kept += 1
                elif not self._take_out(waiting[index]):
                    return False
            few += count - kept <= 2
            count = kept
        return True

    cdef inline bint _take_out(self, int group) noexcept nogil:
        cdef uint8_t *around = &self.neighbours[group * self.group_count]
        cdef Link **spokes = &self.order[self.ordered]
        cdef int index, second
        cdef int count = 0, pairs = self.degree[group] * (self.degree[group] - 1) // 2
        if (
            self.link_count + pairs > self.most_links
            or self.triangle_count + pairs > self.most_triangles
        ):
            return False
        self.taken_out[group] = True
        for index in range(self.listed[group]):
            around[count] = around[index]
            count += not self.taken_out[around[index]]
        for index in range(count):
            spokes[index] = self.link(group, around[index])
            spokes[index].earlier = &self.groups[group]
            spokes[index].later = &self.groups[around[index]]
            self.degree[around[index]] -= 1
        self.ordered += count
        for index in range(count):
            for second in range(index + 1, count):
                self.triangles[self.triangle_count] = Triangle(
                    spokes[index], spokes[second], self.link(around[index], around[second])
                )
                self.triangle_count += 1
        return True

    cdef void clear(self) noexcept nogil:
        """Before a wave's cables and free ends are put in."""
        cdef int index
        memset(self.groups, 0, self.group_count * sizeof(Group))
        for index in range(self.link_count):
            self.links[index].cable = no_lanes()

    cdef lanes connect(self) noexcept nogil:
        """Work out `joined` and `tip`. Gives the lanes that have a loop or an island."""
        cdef int index
        cdef Triangle triangle
        cdef lanes slides, failed = no_lanes()
        for index in range(self.triangle_count):
            triangle = self.triangles[index]
            slides = triangle.kept.cable & triangle.moved.cable
            failed |= triangle.across.cable & slides
            triangle.moved.cable ^= slides
            triangle.across.cable |= slides
        failed |= self._find_tips()
        for index in range(self.triangle_count - 1, -1, -1):
            triangle = self.triangles[index]
            triangle.kept.joined |= triangle.moved.cable & triangle.across.joined
            triangle.moved.joined |= triangle.kept.cable & triangle.across.joined
        return failed

    cdef inline lanes _find_tips(self) noexcept nogil:
        """Free ends go up each tree, and the answer comes down. Gives the lanes with an island.

        A lane with under three clusters has no tips: to join its last two closes nothing off.
        """
        cdef int index
        cdef Link *link
        cdef Group *group
        cdef lanes closed = no_lanes(), one = no_lanes(), two = no_lanes(), three = no_lanes()
        for index in range(self.link_count):
            link = self.order[index]
            link.joined = link.cable
            link.earlier.hangs |= link.cable
            link.later.two_free_ends |= link.cable & (
                link.earlier.two_free_ends | link.earlier.one_free_end & link.later.one_free_end
            )
            link.later.one_free_end |= link.cable & link.earlier.one_free_end
        for index in range(self.group_count):
            group = &self.groups[index]
            closed |= ~(group.hangs | group.one_free_end)
            three |= two & ~group.hangs
            two |= one & ~group.hangs
            one |= ~group.hangs
        for index in range(self.group_count):
            group = &self.groups[index]
            group.tip = three & ~(group.hangs | group.two_free_ends)
        for index in range(self.link_count - 1, -1, -1):
            link = self.order[index]
            link.earlier.tip |= link.cable & link.later.tip
        return closed & two
