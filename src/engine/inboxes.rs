//! The messages on their way to one node, as a number.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Cost;

pub(super) const EMPTY: u32 = 0;

const UNKNOWN: u32 = u32::MAX;
const SENDER_SHIFT: u32 = 28;
const ORPHAN: u32 = 1 << 27;
/// To store so many packets costs as much as a step.
const PACKETS_PER_STEP: u64 = 2;

/// A message in flight: its sender, whether that has crashed since, and the number of its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Packet(u32);

impl Packet {
    pub fn new(sender: u8, text: u32) -> Packet {
        Packet(u32::from(sender) << SENDER_SHIFT | text)
    }

    pub fn word(self) -> u32 {
        self.0
    }

    pub fn sender(self) -> u8 {
        (self.0 >> SENDER_SHIFT) as u8
    }

    pub fn text(self) -> u32 {
        self.0 & (ORPHAN - 1)
    }

    pub fn is_orphan(self) -> bool {
        self.0 & ORPHAN != 0
    }

    /// The message alone, as its receiver sees it.
    pub fn as_sent(self) -> Packet {
        Packet(self.0 & !ORPHAN)
    }
}

/// Links race one another, so an inbox is sorted by sender, and only then by age.
///
/// All inboxes lie end to end in one list, which the cache likes. An inbox's number is where it begins.
pub(super) struct Inboxes {
    /// For each inbox, a word that is its length, and then its packets.
    packets: Vec<Packet>,
    /// Beside each packet, what its inbox becomes without it.
    without: Vec<u32>,
    numbers: HashTable<u32>,
    added: FxHashMap<(u32, Packet), u32>,
}

impl Inboxes {
    pub fn new() -> Inboxes {
        let (numbers, added) = (HashTable::new(), FxHashMap::default());
        let mut inboxes = Inboxes { packets: Vec::new(), without: Vec::new(), numbers, added };
        inboxes.store(Vec::new(), &mut Cost::default());
        inboxes
    }

    #[inline]
    pub fn packets(&self, inbox: u32) -> &[Packet] {
        packets_at(&self.packets, inbox)
    }

    /// Whether no older message of the same link is in the inbox.
    #[inline]
    pub fn is_head(&self, inbox: u32, place: u16) -> bool {
        let (packets, place) = (self.packets(inbox), usize::from(place));
        place == 0 || packets[place - 1].sender() != packets[place].sender()
    }

    /// The place of the oldest message from this sender.
    pub fn head_from(&self, inbox: u32, sender: u8) -> Option<u16> {
        Some(self.packets(inbox).iter().position(|packet| packet.sender() == sender)? as u16)
    }

    #[inline]
    pub fn with(&mut self, inbox: u32, packet: Packet, spent: &mut Cost) -> u32 {
        if let Some(&known) = self.added.get(&(inbox, packet)) {
            return known;
        }
        let old = self.packets(inbox);
        let (before, after) = old.split_at(old.partition_point(|other| other.sender() <= packet.sender()));
        let new = self.store([before, &[packet], after].concat(), spent);
        self.added.insert((inbox, packet), new);
        new
    }

    #[inline]
    pub fn without(&mut self, inbox: u32, place: u16, spent: &mut Cost) -> u32 {
        let position = inbox as usize + 1 + usize::from(place);
        if self.without[position] == UNKNOWN {
            let (before, rest) = self.packets(inbox).split_at(place.into());
            self.without[position] = self.store([before, &rest[1..]].concat(), spent);
        }
        self.without[position]
    }

    #[cold]
    pub fn doubled(&mut self, inbox: u32, place: u16, spent: &mut Cost) -> u32 {
        let (packets, place) = (self.packets(inbox), usize::from(place));
        self.store([&packets[..=place], &packets[place..]].concat(), spent)
    }

    /// The inbox once this sender has crashed.
    pub fn orphaned(&mut self, inbox: u32, sender: u8, spent: &mut Cost) -> u32 {
        if self.head_from(inbox, sender).is_none() {
            return inbox;
        }
        let mut packets = self.packets(inbox).to_vec();
        for packet in &mut packets {
            if packet.sender() == sender {
                packet.0 |= ORPHAN;
            }
        }
        self.store(packets, spent)
    }

    #[cold]
    fn store(&mut self, packets: Vec<Packet>, spent: &mut Cost) -> u32 {
        spent.steps += 1 + packets.len() as u64 / PACKETS_PER_STEP;
        let hash = FxBuildHasher.hash_one(&packets);
        if let Some(&known) = self.numbers.find(hash, |&inbox| self.packets(inbox) == packets) {
            return known;
        }
        let inbox = self.packets.len() as u32;
        self.packets.push(Packet(packets.len() as u32));
        self.packets.extend(packets);
        self.without.resize(self.packets.len(), UNKNOWN);
        self.numbers
            .insert_unique(hash, inbox, |&inbox| FxBuildHasher.hash_one(packets_at(&self.packets, inbox)));
        inbox
    }
}

fn packets_at(all: &[Packet], inbox: u32) -> &[Packet] {
    let Packet(length) = all[inbox as usize];
    &all[inbox as usize + 1..][..length as usize]
}
