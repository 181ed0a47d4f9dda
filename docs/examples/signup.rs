//! A sign-up form: it parses what people type, stores one entry for each subscriber, and reloads them.
//!
//! Run it with `cargo run --example signup`. The stored file needs the feature `serde`.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::error::Error;

use tallygram::phone::{CompleteForm, Country, Parser, Reading};

/// The members' names, by phone number.
type Members = BTreeMap<CompleteForm, String>;

/// Adds a member and gives the number to confirm with them, or the message to show under the form's field.
fn sign_up(members: &mut Members, name: &str, country: Country, typed: &str) -> Result<String, String> {
    // The default parser follows the contest's rules. Real numbers need the loose reading and a country.
    let parser = Parser::default().with_reading(Reading::Loose).with_country(country.code());
    let number = parser.parse(typed).map_err(|error| error.to_string())?;
    if !number.is_possible() {
        return Err(format!("{} has too many or too few digits", number.e164()));
    }
    if number.country_guessed() {
        return Err(format!("if you mean {}, please write the `+`", number.e164()));
    }
    match members.entry(number.complete()) {
        Entry::Occupied(_) => Err(format!("{} is already signed up", number.e164())),
        Entry::Vacant(entry) => {
            entry.insert(name.to_owned());
            Ok(number.e164())
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut members = Members::new();
    for (name, country, typed) in [
        ("Ann", "GB", "07700 900123"),
        ("Bea", "IT", "06 6988 1234"),
        ("Cy", "US", "415-555-01433"),
        ("Ann", "US", "+44 7700 900123"),
    ] {
        match sign_up(&mut members, name, country.parse()?, typed) {
            Ok(number) => println!("{name}: welcome, we will text {number}"),
            Err(message) => println!("{name}: {message}"),
        }
    }

    // A complete form is stored as its digits, and read back without any reading's rules.
    let stored = serde_json::to_string(&members)?;
    let reloaded: Members = serde_json::from_str(&stored)?;
    println!("{} members, stored as {stored}", reloaded.len());
    Ok(())
}

#[test]
fn the_example_runs() -> Result<(), Box<dyn Error>> {
    main()
}

#[test]
fn each_subscriber_is_stored_once_and_reloaded_unchanged() -> Result<(), Box<dyn Error>> {
    let mut members = Members::new();
    let (italy, us) = ("IT".parse()?, "US".parse()?);
    assert_eq!(sign_up(&mut members, "Bea", italy, "06 6988 1234")?, "+390669881234");
    for refused in ["+39 06 6988 1234", "415-555-01433", "41555501433", "555-0143", "1-800-FLOWERS"] {
        assert!(sign_up(&mut members, "Cy", us, refused).is_err(), "{refused}");
    }
    let stored = serde_json::to_string(&members)?;
    assert_eq!(stored, r#"{"390669881234":"Bea"}"#);
    assert_eq!(serde_json::from_str::<Members>(&stored)?, members);
    Ok(())
}
