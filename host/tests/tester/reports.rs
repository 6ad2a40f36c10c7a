//! The terminal summary, JUnit and the page.

use super::{Folder, SMALL, THREE_BITS};

#[test]
fn junit_and_the_page_hold_the_failure_and_keep_names_as_text() {
    let folder = Folder::new();
    folder.plant("<b>&\u{1}.ptx", THREE_BITS.0, THREE_BITS.1);
    let timing =
        r#""type":"f32","backend":"cpu","interface":"slices","inputs":"everyday","method":"timed""#;
    folder.write(
        "bench.json",
        format!(
            r#"{{"backend":"cpu","device":"<b>","not_run":[],
                "results":[{{"function":"remquo","implementation":"sleef","ratio":2.5,
                            "cost":5,"unit":"ns a case",{timing}}}]}}"#
        ),
    );
    let code = "--backend sim --ptx '<b>&\u{1}.ptx' --symbol devmath_remquo_f32";
    let run =
        folder.json(&format!("{SMALL} {code} --junit r.xml --html r.html --bench bench.json"), 1);
    let inputs = run["results"][0]["causes"][0]["simplest"]["inputs"].as_str().unwrap();

    let xml = folder.read("r.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let element = |name| document.descendants().find(|node| node.has_tag_name(name)).unwrap();
    assert_eq!(element("testsuite").attribute("failures"), Some("1"));
    assert_eq!(element("testcase").attribute("name"), Some("remquo f32"));
    assert_eq!(run["file"], "<b>&\u{1}.ptx");
    assert_eq!(element("property").attribute("value"), Some("<b>&\u{fffd}.ptx"));
    let failure = element("failure").text().unwrap();
    assert!(failure.contains(inputs) && failure.contains("<b>&"), "{failure}");

    let page = folder.read("r.html");
    for present in [inputs, "Tested &lt;b&gt;&amp;", r#"class="bars wrong" d="M"#, "2.50×"] {
        assert!(page.contains(present), "{present}");
    }
    assert!(!["<b>&", "<script", "http", "src="].iter().any(|absent| page.contains(absent)));
}

#[test]
fn a_shard_is_not_a_pass_in_any_report() {
    let folder = Folder::new();
    let text = folder.run(&format!("{SMALL} --backend cpu --shard 0/2 --junit x --html h")).stdout;
    assert!(!text.contains("passed") && text.contains("only shard 0/2"), "{text}");
    assert!(folder.read("x").contains("<skipped") && folder.read("h").contains("<b>partial</b>"));
}

#[test]
fn an_empty_shard_has_not_passed_and_still_merges() {
    let (folder, run) = (Folder::new(), "bruteforce remquo --fix x=7 --fix y=2 --backend cpu");
    let shard = |index| folder.json(&format!("{run} --shard {index}/2 --save {index}"), 0);
    assert_eq!([0, 1].map(|index| shard(index)["passed"] == true), [false, true]);
    let text = folder.run(&format!("{run} --shard 0/2")).stdout;
    assert!(text.contains("no case was judged") && !text.contains("exact"), "{text}");
    assert_eq!(folder.json("merge 0 1", 0)["verdict"], "passed");
}

#[test]
fn cases_that_any_result_would_pass_are_not_called_exact() {
    let folder = Folder::new();
    for backend in ["cpu", "sim"] {
        let run =
            |function, range| format!("bruteforce {function} --range {range} --backend {backend}");
        let outside = folder.run(&run("native_sin", "10..10.01"));
        assert!(outside.status == 2 && outside.stdout.contains("NO VERDICT: no case was judged"));

        // Of these four floats, the last two are above 2 pi.
        let across = folder.json(&run("native_sin", "0x1.921fb2p2..0x1.921fb8p2"), 0);
        let result = &across["results"][0];
        let unjudged = result["state"]["unjudged"].as_u64().unwrap();
        assert!((2..result["cases"].as_u64().unwrap() - 1).contains(&unjudged), "{result}");

        // These results need only be in range, or may be flushed.
        for weak in [run("half_sin", "1e6..1.001e6"), run("half_exp", "-100..-99.99")] {
            let finished = folder.run(&weak);
            assert!(finished.status == 0 && !finished.stdout.contains("exact"), "{weak}");
        }
    }
}

#[test]
fn many_subjects_get_a_line_for_each_function() {
    let folder = Folder::new();
    let run = "bruteforce remquo expm1 --type all --wimpy --backend cpu";
    let text = folder.run(run).stdout;
    let lines: Vec<Vec<&str>> =
        text.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(lines[1].join(" "), "remquo f16 exact bf16 exact f32 exact f64 exact");
    assert_eq!(lines[3][..3], ["Misrounded", "by", "expm1:"]);
    assert_eq!((lines.len(), &lines[5][..3]), (6, &["passed:", "8", "passed;"][..]), "{text}");
}

#[test]
fn a_report_that_cannot_be_written_stops_the_run_before_it_starts() {
    let folder = Folder::new();
    for option in ["--junit", "--html", "--save"] {
        let run = format!("bruteforce remquo --deep --backend sim {option}");
        folder.refuses(&format!("{run} missing/file"), "there is no directory");
        folder.refuses(&format!("{run} ."), "directory");
    }
}
