//! Items, their tags, and amounts of either.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::definitions::{catalog, looks};
use super::names::{Scope, new_name};
use crate::analysis::Unknown;
use crate::base::{Catalog, Id, Ratio};
use crate::defs::{Amount, ItemKind, ItemKindId, MAX_AMOUNT, MAX_POOLED_AMOUNT};
use crate::scenario::format::{self, Names, Number};
use crate::scenario::problem::{Checked, Problem, Within, above_zero, in_range, whole};
use crate::world::Filter;

impl Scope<'_> {
    /// The items, and after them the tags.
    pub(super) fn item_kinds(&self) -> Checked<Catalog<ItemKindId, ItemKind>> {
        let mut kinds = catalog(&self.items, |name, written| self.item_kind(name, written))?;
        for (name, members) in self.tags.iter() {
            kinds.push(ItemKind { name: name.clone(), members: members.clone(), ..ItemKind::default() });
        }
        Ok(kinds)
    }

    fn item_kind(&self, name: String, written: &format::Item) -> Checked<ItemKind> {
        let tag = |(index, tag): (usize, &String)| match new_name(tag)? {
            _ if self.items.entries.contains_key(tag) => {
                Err(Problem::new(format!("`{tag}` is an item, so a tag needs another name")))
            }
            _ if written.tags[..index].contains(tag) => Err(Problem::new(format!("`{tag}` is given twice"))),
            _ => Ok(self.asked(tag)?),
        };
        let tags = written.tags.iter().enumerate().map(|it| tag(it).within(it.0));
        let pooled = written.pooled.unwrap_or(false);
        let cap = |Number(cap)| match pooled {
            true => whole("`cap`", cap),
            false => {
                Err(Problem::new(format!("only a pooled item has a `cap`; give `{name}` `pooled: true`")))
            }
        };
        Ok(ItemKind {
            looks: looks(written.looks())?,
            tags: tags.collect::<Checked<_>>().within("tags")?,
            members: Vec::new(),
            pooled,
            cap: written.cap.map(cap).transpose().within("cap")?,
            name,
        })
    }

    /// An item or a tag.
    pub fn asked(&self, name: &str) -> Result<ItemKindId, Unknown> {
        let items = &self.items.entries;
        let index = items.get_index_of(name).or_else(|| Some(items.len() + self.tags.get_index_of(name)?));
        let known = items.keys().chain(self.tags.keys()).map(String::as_str);
        index.map(ItemKindId::from_index).ok_or_else(|| Unknown::new("item", name, known))
    }

    /// An item, where a tag would leave it open which.
    pub fn given(&self, name: &str) -> Checked<ItemKindId> {
        match self.tags.get(name) {
            Some(members) => {
                let example = self.items.entries.get_index(members[0].index()).map_or("", |(name, _)| name);
                Err(Problem::new(format!("`{name}` is a tag; name one item here, such as `{example}`")))
            }
            None => Ok(self.items.id(name)?),
        }
    }

    pub fn is_pooled(&self, item: ItemKindId) -> bool {
        self.items.entries.get_index(item.index()).is_some_and(|(_, it)| it.pooled == Some(true))
    }

    /// A map whose keys are items or tags.
    pub fn asked_keys<V: Copy>(&self, map: &Names<V>) -> Checked<BTreeMap<ItemKindId, V>> {
        map.iter().map(|(name, &value)| Ok((self.asked(name).within(name)?, value))).collect()
    }

    /// A tag admits each item that has it.
    pub fn filter(&self, names: Option<&[String]>) -> Checked<Filter> {
        let Some(names) = names else { return Ok(Filter::All) };
        let admitted = names.iter().map(|name| match self.tags.get(name.as_str()) {
            Some(members) => Ok(members.clone()),
            None => self.asked(name).map(|item| vec![item]).within(name),
        });
        Ok(Filter::Only(admitted.collect::<Checked<Vec<_>>>()?.into_iter().flatten().collect()))
    }

    /// Amounts of items or tags that something takes.
    pub fn inputs(&self, written: &Names<Number>) -> Checked<Vec<Amount>> {
        let mut amounts = IndexMap::<_, Amount>::new();
        for (name, &Number(count)) in written.iter() {
            let item = self.taken(name).within(name)?;
            let so_far = amounts.get(&item).map_or(Ratio::ZERO, |it| it.count);
            amounts.insert(item, self.amount(item, so_far + count).within(name)?);
        }
        Ok(amounts.into_values().collect())
    }

    /// A station waits in line at one store, so a tag can stand for a pooled item only if it is that one's alone.
    fn taken(&self, name: &str) -> Checked<ItemKindId> {
        match self.tags.get(name).map(Vec::as_slice) {
            Some(&[only]) if self.is_pooled(only) => Ok(only),
            Some(members) if members.iter().any(|&it| self.is_pooled(it)) => Err(Problem::new(format!(
                "a pooled item shares the tag `{name}` with another; ask for each by name, in a recipe of its own"
            ))),
            _ => Ok(self.asked(name)?),
        }
    }

    pub(super) fn outputs(&self, written: &Names<Number>) -> Checked<Vec<Amount>> {
        let output = |name: &str, count| self.amount(self.given(name)?, count);
        written.iter().map(|(name, &Number(count))| output(name, count).within(name)).collect()
    }

    /// From per cent to a count. No chance at all is allowed, so that a sweep can start there.
    pub(super) fn chances(&self, written: &Names<Number>) -> Checked<Vec<Amount>> {
        let chance = |name: &str, per_cent: Ratio| {
            let item = self.given(name)?;
            in_range("a chance", per_cent, Ratio::ZERO..=Ratio::whole(100 * self.max_amount(item)))?;
            Checked::Ok(Amount { item, count: per_cent / 100.into() })
        };
        let chances = written.iter().map(|(name, &Number(per_cent))| chance(name, per_cent).within(name));
        chances.filter(|chance| !chance.as_ref().is_ok_and(|it| it.count.is_zero())).collect()
    }

    fn amount(&self, item: ItemKindId, count: Ratio) -> Checked<Amount> {
        Ok(Amount { item, count: above_zero("a count", count, self.max_amount(item))? })
    }

    fn max_amount(&self, item: ItemKindId) -> u64 {
        if self.is_pooled(item) { MAX_POOLED_AMOUNT } else { MAX_AMOUNT.into() }
    }
}
