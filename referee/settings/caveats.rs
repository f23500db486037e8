//! Where an engine's protocol cannot tell it the truth about its limits. No engine is handicapped in silence.

use super::{Engine, GtpTime, Protocol};

impl Engine {
    /// Each is a clause that follows the engine's name and limits.
    pub fn caveats(&self) -> Vec<String> {
        let (control, mut caveats) = (&self.control, Vec::new());
        let native = self.proto == Protocol::Native;
        let untold = [
            ("depth", control.depth.is_some() && !native && self.proto != Protocol::Nboard),
            ("nodes", control.nodes.is_some() && !native),
            ("ponder", self.ponder && !native),
        ];
        let untold: Vec<_> = untold.into_iter().filter_map(|(key, untold)| untold.then_some(key)).collect();
        if !untold.is_empty() {
            caveats.push(format!("its protocol has no way to set {}", untold.join(" or ")));
        }
        if self.proto == Protocol::Nboard && control.depth.is_none() {
            caveats.push("it is told depth 60, so that the time binds: give depth= if it ignores the clock".into());
        }
        if self.proto == Protocol::Nboard && control.st.is_some() {
            caveats.push("NBoard has no time for a move, so it is told that time as its whole clock".into());
        }
        let is_told_time =
            self.proto == Protocol::Nboard || (self.proto == Protocol::Gtp && self.gtptime != GtpTime::None);
        if is_told_time && control.tc.is_some_and(|(_, increment)| increment > 0) {
            caveats.push("it is not told of the increment until it has earned it".into());
        }
        if self.proto == Protocol::Gtp && control.limits().is_timed() {
            caveats.extend(self.gtp_caveats());
        }
        caveats
    }

    fn gtp_caveats(&self) -> Vec<String> {
        if self.gtptime == GtpTime::None {
            return vec!["it is not told its time".into()];
        }
        let mut caveats = Vec::new();
        let edax = self.provenance.ids.iter().any(|id| is_edax(id));
        let game = self.control.tc.map(|(game, _)| game);
        if let Some(time) = self.control.st.into_iter().chain(game).find(|time| !time.is_multiple_of(1000)) {
            let rounding = format!("GTP tells it {} s for {} s", time / 1000, time as f64 / 1e3);
            if edax && self.control.st == Some(time) {
                caveats.push(format!("{rounding}: Edax reads fractions only of tc="));
            } else if self.gtptime == GtpTime::Whole {
                caveats.push(format!("{rounding}: add gtptime=fractions if it reads them"));
            }
        }
        if edax {
            caveats.push("once told its time, Edax drops its -l level: add gtptime=none to keep it".into());
        }
        caveats
    }
}

/// Whether an engine that calls itself this is Edax, whose GTP differs from the others'.
pub fn is_edax(id: &str) -> bool {
    id.starts_with("Edax")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn caveats(words: &str) -> String {
        let mut engine = Engine::from_words(&shell_words::split(words).unwrap(), &["cmd=x".into()]).unwrap();
        engine.provenance.ids.extend(words.contains("edax").then(|| "Edax 4.5".into()));
        engine.caveats().join("; ")
    }

    #[test]
    fn every_handicap_is_named() {
        for words in ["st=0.5 depth=3", "proto=gtp st=1", "proto=gtp st=0.5 gtptime=fractions", "proto=nboard depth=9"]
        {
            assert_eq!(caveats(words), "", "{words}");
        }
        for (words, said) in [
            ("proto=gtp st=0.5", "tells it 0 s for 0.5 s"),
            ("proto=gtp tc=10+1", "increment"),
            ("proto=gtp depth=2 nodes=5", "no way to set depth or nodes"),
            ("proto=gtp tc=10 cmd=edax", "gtptime=none"),
            ("proto=gtp tc=10 cmd=edax gtptime=none", "not told its time"),
            ("proto=gtp st=1.5 cmd=edax gtptime=fractions", "tells it 1 s for 1.5 s"),
            ("proto=nboard tc=10", "depth 60"),
            ("proto=nboard st=1 depth=9", "as its whole clock"),
        ] {
            assert!(caveats(words).contains(said), "{words}");
        }
    }
}
