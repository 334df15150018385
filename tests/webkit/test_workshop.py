"""The Workshop's editors in WebKit, whose drop-down menus have a look and a width of their own."""

LOOKS = "return [...document.querySelectorAll('select')].map((one) => getComputedStyle(one).appearance)"
LAST_TAB = "return document.querySelector('.pack-bar nav').lastChild.getBoundingClientRect().right"


def test_an_adventure_fits_a_phone_with_all_of_the_packs_tabs_in_sight(phone):
    phone.tap("The Workshop", "a")
    phone.tap("Dragon Warriors", ".pack-kinds button")
    phone.tap("Copy the ready-made pack")
    phone.see("label", "Who draws")
    assert set(phone.browser.execute_script(LOOKS)) == {"none"}
    assert phone.browser.execute_script(LAST_TAB) <= 360
