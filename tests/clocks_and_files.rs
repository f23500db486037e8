//! The clock-keeper and the rule for files, which every front end builds on.

mod clocks {
    use std::time::Duration;

    use outflank::clock::{Clock, GameClock, Limits, Overtime, TimeControl};
    use outflank::rules::Color::{Black, White};
    use outflank::rules::Move;

    const fn s(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    fn disc() -> Move {
        "f5".parse().unwrap()
    }

    fn control(main: u64, increment: u64) -> TimeControl {
        Some(Clock { remaining: s(main), increment: s(increment) }).into()
    }

    fn left(clock: &GameClock) -> [u64; 2] {
        [Black, White].map(|color| clock.left(color).unwrap().remaining.as_secs())
    }

    #[test]
    fn only_a_disc_placed_on_the_clock_earns_the_increment() {
        let moves = [(Black, disc(), None), (White, disc(), Some(s(3))), (Black, Move::Pass, Some(s(1)))];
        assert_eq!(left(&GameClock::replay([control(10, 2); 2], moves)), [9, 9]);
    }

    #[test]
    fn a_move_takes_all_the_time_that_was_spent_on_it() {
        let mut clock = GameClock::new([control(10, 2); 2]);
        clock.spend(Black, s(3));
        assert_eq!((left(&clock), clock.flagged()), ([7, 10], None));
        clock.spend(Black, s(1));
        assert_eq!((clock.press(Black, disc()), left(&clock)), (s(4), [8, 10]));
    }

    #[test]
    fn a_flag_stays_down_until_its_turn_is_undone() {
        let mut clock = GameClock::new([control(10, 2); 2]);
        clock.charge(Black, disc(), Some(s(10)));
        assert_eq!(clock.flagged(), None);
        clock.charge(White, disc(), Some(s(11)));
        clock.spend(Black, s(3));
        assert_eq!(clock.flagged(), Some(White));
        clock.undo();
        assert_eq!((left(&clock), clock.flagged()), ([2, 10], None));
        (0..2).for_each(|_| clock.undo());
        assert_eq!(clock, GameClock::new(clock.controls()));
    }

    #[test]
    fn grace_comes_once_and_is_not_planned_for() {
        let mut clock = GameClock::new([TimeControl { overtime: Overtime::Grace(s(120)), ..control(10, 1) }; 2]);
        assert_eq!((clock.limits(Black).clock, clock.allowed(Black)), (control(10, 1).clock, Some(s(130))));
        clock.charge(Black, disc(), Some(s(30)));
        assert_eq!(clock.limits(Black).clock, control(101, 1).clock);
        clock.spend(Black, s(102));
        assert_eq!((left(&clock), clock.flagged()), ([0, 10], Some(Black)));
    }

    #[test]
    fn main_time_runs_on_into_periods_that_renew() {
        let overtime = Overtime::Periods { time: s(30), moves: 3 };
        let mut clock = GameClock::new([TimeControl { overtime, ..control(10, 0) }; 2]);
        let mut after = |spent| {
            clock.charge(Black, disc(), Some(s(spent)));
            clock.limits(Black)
        };
        assert_eq!(after(4).clock, control(16, 10).clock);
        assert_eq!(after(8), Limits::move_time(Duration::from_millis(12_600)));
        assert_eq!([after(18), after(1)], [Limits::move_time(s(9)); 2]);
        assert_eq!((left(&clock), clock.flagged()), ([30, 10], None));
    }

    #[test]
    fn the_margin_is_one_overdraft_on_the_clock_and_one_a_move_on_the_move_time() {
        let per_move = TimeControl { move_time: Some(s(3)), margin: s(1), ..TimeControl::default() };
        let mut clock = GameClock::new([TimeControl { margin: s(5), ..control(10, 1) }, per_move]);
        clock.charge(Black, disc(), Some(s(14)));
        clock.charge(White, disc(), Some(s(4)));
        assert_eq!((clock.limits(Black).clock, clock.allowed(Black)), (control(0, 1).clock, Some(s(2))));
        assert_eq!((clock.limits(White), clock.allowed(White)), (Limits::move_time(s(3)), Some(s(4))));
        assert_eq!((clock.flagged(), clock.left(White)), (None, None));
    }
}

mod files {
    use std::fs::{self, File};
    use std::path::{Path, PathBuf};

    use outflank::program::{FileKind, InUse, OwnedFile, regenerate};
    use tempfile::TempDir;

    const KIND: FileKind = FileKind { name: "a test file", signature: b"TEST", max_bytes: 1024 };

    fn place() -> (TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("work.txt");
        (folder, path)
    }

    /// Every file of the folder as `name=content`, but the ledger.
    fn listing(folder: &TempDir) -> Vec<String> {
        let show =
            |path: PathBuf| format!("{}={}", path.file_name().unwrap().display(), fs::read_to_string(&path).unwrap());
        let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| show(entry.unwrap().path())).collect();
        files.retain(|file| !file.starts_with(".outflank-written"));
        files.sort();
        files
    }

    fn refusal<T>(result: anyhow::Result<T>) -> String {
        result.err().unwrap().root_cause().to_string()
    }

    fn report(path: &Path, text: &str) -> PathBuf {
        regenerate(path, |file| Ok(file.write_all(text.as_bytes())?)).unwrap()
    }

    #[test]
    fn another_kind_of_file_is_refused_unread() {
        let (folder, path) = place();
        fs::write(&path, "notes").unwrap();
        assert_eq!(refusal(OwnedFile::open(&path, &KIND)), "it is not a test file");
        assert_eq!(refusal(OwnedFile::create(&path)), "it exists: choose a new name");
        assert_eq!(refusal(OwnedFile::overwrite(folder.path())), "it is not an ordinary file");
        assert_eq!(listing(&folder), ["work.txt=notes"]);
        fs::write(&path, "TEST").unwrap();
        assert_eq!(KIND.read(&path).unwrap(), b"TEST");
        File::options().write(true).open(&path).unwrap().set_len(600 << 20).unwrap();
        assert_eq!(refusal(KIND.read(&path)), "it is too large: a test file has at most 1.00 KiB");
    }

    #[test]
    fn a_failed_write_leaves_the_old_file() {
        let (folder, path) = place();
        let mut file = OwnedFile::create(&path).unwrap();
        file.save(b"old").unwrap();
        assert!(file.write(|file| Ok(file.write_all(b"new")?).and(Err(anyhow::anyhow!("halfway")))).is_err());
        drop(file);
        assert_eq!(listing(&folder), ["work.txt=old"]);
    }

    #[test]
    fn work_goes_beside_a_file_that_appeared_or_changed() {
        let (folder, path) = place();
        let mut file = OwnedFile::create(&path).unwrap();
        fs::write(&path, "theirs").unwrap();
        for text in ["one", "two"] {
            file.save(text.as_bytes()).unwrap();
        }
        fs::write(file.path(), "TWO").unwrap();
        assert!(file.is_changed());
        file.save(b"three").unwrap();
        drop(file);
        assert_eq!(listing(&folder), ["work-2.txt=TWO", "work-3.txt=three", "work.txt=theirs"]);
    }

    #[test]
    fn the_lock_outlasts_each_save() {
        let (_folder, path) = place();
        let mut file = OwnedFile::open(&path, &KIND).unwrap();
        file.save(b"TEST").unwrap();
        assert!(OwnedFile::open(&path, &KIND).unwrap_err().is::<InUse>());
        drop(file);
        assert_eq!(OwnedFile::open(&path, &KIND).unwrap().read().unwrap().unwrap(), b"TEST");
    }

    #[test]
    fn appending_goes_on_after_a_torn_end_and_beside_a_changed_file() {
        let (folder, path) = place();
        fs::write(&path, "TEST one tw").unwrap();
        let mut file = OwnedFile::open(&path, &KIND).unwrap();
        file.truncate(8).unwrap();
        file.append(b"TEST", b" two").unwrap();
        assert!(!file.is_changed() && fs::read(&path).unwrap() == b"TEST one two");
        fs::write(&path, "theirs").unwrap();
        for more in [" three", " four"] {
            file.append(b"TEST", more.as_bytes()).unwrap();
        }
        drop(file);
        assert_eq!(listing(&folder), ["work-2.txt=TEST three four", "work.txt=theirs"]);
    }

    #[test]
    fn a_report_replaces_only_what_an_earlier_run_left() {
        let (folder, path) = place();
        assert!(["one", "two"].iter().all(|text| report(&path, text) == path));
        fs::write(&path, "annotated").unwrap();
        assert!(["three", "four"].iter().all(|text| report(&path, text).ends_with("work-2.txt")));
        assert_eq!(listing(&folder), ["work-2.txt=four", "work.txt=annotated"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_is_written_through_and_the_mode_is_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let (folder, path) = place();
        let link = folder.path().join("link");
        symlink("work.txt", &link).unwrap();
        report(&link, "one");
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        report(&link, "two");
        let mut file = OwnedFile::overwrite(&link).unwrap();
        assert!(OwnedFile::overwrite(&path).unwrap_err().is::<InUse>());
        file.save(b"three").unwrap();
        drop(file);
        assert_eq!(listing(&folder), ["link=three", "work.txt=three"]);
        assert!(link.is_symlink() && path.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
    }
}
