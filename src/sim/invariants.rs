use super::{pools, schedule, stations};
use crate::world::{Fault, World, ensure};

impl World {
    /// Checks every invariant, in time proportional to the whole world: the tables agree with each
    /// other and with their indices, no item is lost, and nothing has slept through its wake-up.
    pub fn check(&self) -> Result<(), Fault> {
        self.audit()?;
        for (id, _) in self.state().stations.iter() {
            ensure!(stations::is_at_rest(self, id), "{id} has not noticed a change");
        }
        ensure!(pools::are_at_rest(self), "a station waits for a store that could serve it");
        for id in self.idle_colonists() {
            ensure!(!schedule::has_work(self, id), "{id} is idle, and there is work for it");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::base::Id;
    use crate::world::{Preferences, World};

    fn bell_and(colonist: &str) -> World {
        let text = format!(
            r#"(recipes: {{"ring": (ticks: 9)}}, stations: {{"bell": (recipes: ["ring"], stand: (0, 0))}},
            map: Open(5, 1), placed: [(kind: "bell", at: (4, 0))], colonists: [{colonist}])"#
        );
        let world = crate::scenario::from_text(&text).unwrap().world;
        assert_eq!(world.check(), Ok(()));
        world
    }

    #[test]
    fn a_change_that_nobody_responds_to_is_found() {
        let mut world = bell_and(r#"(at: (0, 0), never: ["bell"])"#);
        world.set_preferences(Id::from_index(0), Preferences::default());
        assert_eq!(world.check().unwrap_err().to_string(), "C1 is idle, and there is work for it");

        let mut world = bell_and("");
        world.switch(Id::from_index(0), false);
        assert_eq!(world.check().unwrap_err().to_string(), "S1 has not noticed a change");
    }

    #[test]
    fn an_index_that_is_out_of_date_is_found() {
        let mut world = bell_and("");
        world.set_priority(Id::from_index(0), 5);
        assert!(world.check().unwrap_err().to_string().starts_with("the ledger is wrong about Offer"));
    }
}
