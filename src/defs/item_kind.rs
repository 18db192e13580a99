use serde::{Deserialize, Serialize};

use super::{Defs, ItemKindId, Looks};

/// A kind of item, or a tag. Tags have ids among the items, so that one can stand wherever an item is
/// asked for; but no item is ever of a tag's kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemKind {
    pub name: String,
    pub looks: Looks,
    #[serde(default)]
    pub tags: Vec<ItemKindId>,
    /// Of a tag, the items that have it, in order. There is at least one.
    #[serde(default)]
    pub members: Vec<ItemKindId>,
    /// It is only a number in one store: it has no id, and is never carried.
    #[serde(default)]
    pub pooled: bool,
    /// The most that its store holds.
    #[serde(default)]
    pub cap: Option<u64>,
}

impl ItemKind {
    pub fn is_tag(&self) -> bool {
        !self.members.is_empty()
    }

    /// Whether there can be one on a tile or a belt, or in someone's hands.
    pub fn is_carried(&self) -> bool {
        !self.pooled && !self.is_tag()
    }
}

impl Defs {
    /// The kinds of item, without the tags.
    pub fn goods(&self) -> impl Iterator<Item = (ItemKindId, &ItemKind)> + Clone {
        self.items.iter().filter(|(_, kind)| !kind.is_tag())
    }

    /// The items that will do where this is asked for: a tag's members, or else just the item.
    pub fn members(&self, asked: ItemKindId) -> impl Iterator<Item = ItemKindId> + Clone {
        let members = &self.items[asked].members;
        members.iter().copied().chain(members.is_empty().then_some(asked))
    }

    /// The names under which an item may be asked for: its own, and then its tags.
    pub fn with_tags(&self, item: ItemKindId) -> impl Iterator<Item = ItemKindId> + Clone {
        std::iter::once(item).chain(self.items[item].tags.iter().copied())
    }

    /// Whether `item` will do where an item or a tag is `asked` for.
    pub fn covers(&self, asked: ItemKindId, item: ItemKindId) -> bool {
        asked == item || self.items[item].tags.contains(&asked)
    }

    pub(super) fn has_sound_items(&self) -> bool {
        let has = |id: ItemKindId, holds: &dyn Fn(&ItemKind) -> bool| {
            self.items.contains(id) && holds(&self.items[id])
        };
        self.items.iter().all(|(id, kind)| {
            kind.tags.iter().all(|&tag| has(tag, &|tag| tag.members.binary_search(&id).is_ok()))
                && kind.members.iter().all(|&member| has(member, &|member| member.tags.contains(&id)))
                && kind.members.is_sorted_by(|a, b| a < b)
                && (!kind.is_tag() || kind.tags.is_empty() && !kind.pooled)
                && (kind.pooled || kind.cap.is_none())
        })
    }
}
