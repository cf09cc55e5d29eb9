//! The queue alone, with blocks in an order that threads would rarely give.

use super::*;

#[test]
fn blocks_that_come_early_wait_and_none_follows_a_failure() {
    let (request, mut output) = (crate::batch::vocabulary::Request::cows(), Vec::new());
    let (notify, totals) = (&mut |_: crate::batch::Notice| {}, &mut Default::default());
    let schema = Schema::of_lines(crate::batch::vocabulary::Framing::Counted, &request).unwrap();
    let queue = Queue::new(AnswerSink::new(&request, &mut output, notify, totals), &schema);
    let block = |text: &str| BlockAnswers { text: text.into(), ..BlockAnswers::default() };
    let broken = BlockAnswers { read_error: Some(std::io::Error::other("gone")), ..block("d") };
    for (number, answers) in [(4, block("e")), (1, block("b")), (0, block("a")), (3, broken)] {
        queue.push(number, answers).unwrap();
    }
    assert!(queue.wait_for(2).is_some());
    assert!(matches!(queue.push(2, block("c")), Err(Error::Read(_))));
    queue.push(5, block("f")).unwrap();
    queue.stop();
    assert!(queue.wait_for(6).is_none());
    drop(queue);
    assert_eq!(output, b"abcd");
}
