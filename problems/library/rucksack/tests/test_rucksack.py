import unittest

from rucksack import Rucksack


class RucksackTest(unittest.TestCase):
    def test_packing_uses_up_room(self):
        bag = Rucksack(5000)
        bag.pack("tent", 1800)
        bag.pack("rope", 700)
        self.assertEqual(bag.room(), 2500)

    def test_too_heavy_an_item_is_refused(self):
        bag = Rucksack(1000)
        with self.assertRaises(ValueError):
            bag.pack("tent", 1001)

    def test_it_can_be_filled_to_the_gram(self):
        bag = Rucksack(1000)
        bag.pack("stove", 400)
        bag.pack("water", 600)
        self.assertEqual(bag.room(), 0)

    def test_unpacking_gives_the_weight_and_the_room_back(self):
        bag = Rucksack(1000)
        bag.pack("map", 50)
        self.assertEqual(bag.unpack("map"), 50)
        self.assertEqual(bag.room(), 1000)

    def test_len_counts_the_items(self):
        bag = Rucksack(1000)
        self.assertEqual(len(bag), 0)
        bag.pack("map", 50)
        bag.pack("feather", 0)
        self.assertEqual(len(bag), 2)

    def test_a_name_cannot_be_packed_twice(self):
        bag = Rucksack(1000)
        bag.pack("map", 50)
        with self.assertRaises(ValueError):
            bag.pack("map", 20)

    def test_a_refused_item_changes_nothing(self):
        bag = Rucksack(100)
        bag.pack("map", 50)
        with self.assertRaises(ValueError):
            bag.pack("rope", 60)
        self.assertEqual((bag.room(), len(bag)), (50, 1))

    def test_what_is_not_in_it_cannot_be_unpacked(self):
        with self.assertRaises(KeyError):
            Rucksack(100).unpack("map")

    def test_two_rucksacks_share_nothing(self):
        one, other = Rucksack(100), Rucksack(100)
        one.pack("compass", 30)
        self.assertEqual(other.room(), 100)
