from weakref import ref

from attrs import frozen

from dungeons_tui.engine.memo import per_record


@frozen
class Coin:
    worth: int


@frozen
class Price:
    amount: int


@per_record
def price(coin, rate):
    return Price(coin.worth * rate)


def test_work_is_done_again_only_for_another_record_or_other_arguments():
    coin = Coin(2)
    first = price(coin, 3)
    assert price(coin, 3) is first
    assert price(Coin(2), 3) is not first
    assert price(coin, 4) == Price(8)


def test_a_result_goes_with_its_record_and_is_not_given_to_the_next_at_that_address():
    coin = Coin(2)
    result = ref(price(coin, 3))
    assert result() == Price(6)
    del coin
    assert result() is None
    assert [price(Coin(worth), 1).amount for worth in range(50)] == list(range(50))
